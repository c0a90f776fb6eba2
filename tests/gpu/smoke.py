import torch
from cube import cube


class Cube(torch.nn.Module):
    def forward(self, x):
        return cube(x)


def build(device):
    model = torch.nn.Sequential(torch.nn.Linear(8, 16), Cube(), torch.nn.Linear(16, 2))
    return model.to(device), (torch.randn(4, 8, device=device),)
