from pathlib import Path

import torch

torch.ops.load_library(str(Path(__file__).with_name("ops.so")))
cube = torch.ops.gpu_proof.cube
