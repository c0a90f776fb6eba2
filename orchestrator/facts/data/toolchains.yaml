# The first release of each Python and gcc series. docs/planning.md lists the sources.
python:
  2.7: 2010-07-03
  3.5: 2015-09-13
  3.6: 2016-12-23
  3.7: 2018-06-27
  3.8: 2019-10-14
  3.9: 2020-10-05
  3.10: 2021-10-04
  3.11: 2022-10-24
  3.12: 2023-10-02
  3.13: 2024-10-07
  3.14: 2025-10-07
  3.15: 2026-10-01
gcc:
  4.8: 2013-03-22
  4.9: 2014-04-22
  5: 2015-04-22
  6: 2016-04-27
  7: 2017-05-02
  8: 2018-05-02
  9: 2019-05-03
  10: 2020-05-07
  11: 2021-04-27
  12: 2022-05-06
  13: 2023-04-26
  14: 2024-05-07
  15: 2025-04-25
  16: 2026-04-30

# The gcc releases seen on conda-forge, as gxx_linux-64. It may have more of these series.
conda_gcc: 7.3 7.5 8.5 9.3 9.4 9.5 10.4 11.1 11.2 11.3 11.4 12.1 12.2 12.3 12.4 13.1 13.2 13.3 13.4
  14.1 14.2 14.3 14.4 15.1 15.2 15.3 16.1 16.2

# Older ones, and the image whose packages have each. CUDA 9 needs a glibc before 2.26
# (facebookarchive/caffe2#1194), so the oldest image is taken.
gcc_images:
  4.8.5: ubuntu:16.04
  4.9.3: ubuntu:16.04
  5.4.0: ubuntu:16.04
  6.5.0: ubuntu:18.04
