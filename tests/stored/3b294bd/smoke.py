import torch
from double import double


class Model(torch.nn.Linear):
    def forward(self, x):
        return double(super().forward(x))


def build(device):
    return Model(3, 3).to(device), (torch.randn(2, 3, device=device),)
