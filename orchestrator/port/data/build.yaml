# Rules for setup.py and other build scripts. port/rules.py says what each field means.
# A rule's `before` and `after` are its test.

- name: cxx-standard
  says: the build asked for an older C++ than torch's headers need
  languages: [python, script]
  when: {torch: ">=1.5"}
  log: C\+\+\d\d (or later|to compile)|requires at least C\+\+|-std=(c|gnu)\+\+\d\d.? ?(or|\[)
  eager: yes
  reach: all
  edits: [{code: standard}]
  before: |
    from torch.utils.cpp_extension import BuildExtension
    flags = {"cxx": ["-O2", "-std=c++14"], "nvcc": ["-std=c++14", "-O2"]}
  after: |
    from torch.utils.cpp_extension import BuildExtension
    flags = {"cxx": ["-O2"], "nvcc": ["-O2"]}

- name: architectures
  says: the build named GPU architectures that the toolkit has dropped, or left out this GPU's
  languages: [python, script]
  when: {cuda: ">=9"}
  log: Unsupported gpu architecture|is not defined for option .gpu-|Unknown CUDA arch|arch-unsupported
  eager: yes
  reach: all
  edits: [{code: architectures}]
  before: |
    from torch.utils.cpp_extension import BuildExtension
    nvcc = [
        "-O2",
        "-gencode", "arch=compute_50,code=sm_50",
        "-gencode=arch=compute_75,code=sm_75",
    ]
  after: |
    from torch.utils.cpp_extension import BuildExtension
    nvcc = [
        "-O2",
    ]

- name: pkg-resources
  says: setuptools no longer has pkg_resources
  languages: [python]
  when: {python: ">=3.8"}
  keeps: {python: ">=3.8"}
  log: No module named .pkg_resources|cannot import name .packaging. from .pkg_resources
  reach: all
  edits:
    - {match: {pattern: from pkg_resources import packaging}, to: import packaging.version}
    - refers: pkg_resources\.parse_version
      to: packaging.version.parse
      add: import packaging.version
    - {refers: pkg_resources\.packaging, to: packaging, add: import packaging.version}
    - refers: pkg_resources\.get_distribution
      to: importlib.metadata.distribution
      add: &metadata import importlib.metadata
    - refers: pkg_resources\.DistributionNotFound
      to: importlib.metadata.PackageNotFoundError
      add: *metadata
    - {refers: pkg_resources, unused: import, to: ""}
  before: |
    import pkg_resources
    from pkg_resources import parse_version
    found = parse_version(pkg_resources.get_distribution("torch").version)
  after: |
    import importlib.metadata
    from packaging.version import parse as parse_version
    found = parse_version(importlib.metadata.distribution("torch").version)

- name: exec-locals
  says: from Python 3.13, what exec defines in a function is not in its locals()
  languages: [python]
  when: {python: ">=3.13"}
  edits:
    - match:
        kind: argument_list
        has: {pattern: $CODE, nthChild: "1"}
        not: {has: {nthChild: "2"}}
        inside:
          pattern: exec($$$)
          inside: {stopBy: end, kind: function_definition, has: {stopBy: end, pattern: "locals()[$KEY]"}}
      to: ($CODE, globals())
    - match:
        pattern: locals()
        inside:
          kind: subscript
          inside: {stopBy: end, kind: function_definition, has: {stopBy: end, pattern: "exec($CODE, globals())"}}
      to: globals()
  before: |
    def version():
        exec(open("version.py").read())
        return locals()["__version__"]
  after: |
    def version():
        exec(open("version.py").read(), globals())
        return globals()["__version__"]
