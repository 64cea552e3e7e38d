# /// script
# dependencies = ["torch"]
# ///
"""A pretrained PyTorch model: it rebuilds each window of a series, and its error is the score.

Put your own model in `build`, and its weights in weights.pt beside this file. To try it as it is:

    uv run THIS_FILE      # trains on sine waves, and writes weights.pt
    podium run anomaly-demo THIS_FILE --include weights.pt
"""

from pathlib import Path

import numpy as np
import torch

WEIGHTS = Path(__file__).parent / "weights.pt"
WINDOW = 64


def build() -> torch.nn.Module:
    linear, gelu = torch.nn.Linear, torch.nn.GELU
    return torch.nn.Sequential(linear(WINDOW, 256), gelu(), linear(256, 8), linear(8, 256), gelu(), linear(256, WINDOW))


def setup() -> None:
    """Runs once a worker, before any case. Stay on the CPU here: a case cannot inherit a GPU."""
    global model
    if not WEIGHTS.exists():
        raise FileNotFoundError(f'pass --include {WEIGHTS.name}; "uv run {Path(__file__).name}" writes one to try')
    model = build().eval()
    model.load_state_dict(torch.load(WEIGHTS, map_location="cpu", weights_only=True))
    # The first call prepares PyTorch's kernels, which each case would otherwise do again.
    with torch.inference_mode():
        model(torch.zeros(1024, 1, WINDOW))


@torch.inference_mode()
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """Both have shape (steps, channels). Returns a score for each step of test; higher is more anomalous."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    model.to(device)
    scaled = (test - train.mean(axis=0)) / (train.std(axis=0) + 1e-9)
    padded = np.pad(scaled, ((WINDOW // 2, WINDOW // 2 - 1), (0, 0)), mode="edge")
    windows = torch.tensor(padded, dtype=torch.float32, device=device).unfold(0, WINDOW, 1)  # (steps, channels, WINDOW)
    errors = [(model(batch) - batch).abs().mean(dim=(1, 2)) for batch in windows.split(1024)]
    return torch.cat(errors).cpu().numpy()


def pretrain() -> None:
    torch.manual_seed(0)
    model = build()
    optimiser = torch.optim.Adam(model.parameters())
    for _ in range(1000):
        frequency, phase, level = torch.rand(3, 128, 1)
        waves = 1.4 * torch.sin(frequency / 2 * torch.arange(WINDOW) + 2 * torch.pi * phase) + level - 0.5
        optimiser.zero_grad()
        (model(waves + 0.1 * torch.randn_like(waves)) - waves).square().mean().backward()
        optimiser.step()
    torch.save(model.state_dict(), WEIGHTS)


if __name__ == "__main__":
    pretrain()
