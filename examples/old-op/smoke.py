import torch
from leaky import Leaky


def build(device):
    model = torch.nn.Sequential(torch.nn.Linear(8, 16), Leaky(0.2), torch.nn.Linear(16, 2))
    return model.to(device), (torch.randn(4, 8, device=device),)
