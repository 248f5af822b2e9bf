"""Trains one of the eye's networks on the examples that minefinder-eye-train writes to its standard input."""

import argparse
import collections
import io
import itertools
import math
import pathlib
import random
import statistics
import struct
import sys
import time
from collections.abc import Iterator

import torch
from networks import NETWORKS, SHORT_FLOATS, Network
from torch import Tensor
from weights import load, to_bytes

Example = tuple[Tensor, Tensor]
# The most examples of one size that are kept to be seen again.
POOL = 5000


def read_tensor(source: io.BufferedReader) -> Tensor:
    shape = struct.unpack("<4I", source.read(16))
    tensor = torch.empty(shape)
    if source.readinto(tensor.numpy()) < 4 * math.prod(shape):
        sys.exit("train: the examples ended early")
    return tensor


def batches(network: Network, source: io.BufferedReader) -> Iterator[Example]:
    """Batches of new examples and of earlier ones. Each is of one size of picture."""
    pools: dict[torch.Size, collections.deque[Example]] = collections.defaultdict(
        lambda: collections.deque(maxlen=POOL)
    )
    waiting: dict[torch.Size, list[Example]] = collections.defaultdict(list)
    while True:
        example = read_tensor(source), read_tensor(source)
        pool, fresh = pools[example[0].shape], waiting[example[0].shape]
        fresh.append(example)
        if network.repeats > 1:
            pool.append((example[0].half(), example[1].half()))
        if len(fresh) * network.repeats >= network.batch:
            inputs, targets = zip(*fresh, *random.choices(pool, k=network.batch - len(fresh)), strict=True)
            yield torch.cat(inputs).permute(0, 3, 1, 2), torch.cat(targets).permute(0, 3, 1, 2)
            fresh.clear()


@torch.no_grad()
def muon_step(weight: Tensor, momentum: Tensor, rate: float) -> None:
    """Moves a layer's weights along the orthogonal matrix that is nearest to their smoothed gradient."""
    assert weight.grad is not None
    momentum.lerp_(weight.grad, 0.1)
    step = weight.grad.lerp(momentum, 0.9).flatten(1)
    is_tall = step.shape[0] > step.shape[1]
    step = (step.T if is_tall else step) / (step.norm() + 1e-9)
    step = step.bfloat16() if SHORT_FLOATS else step
    for _ in range(4):
        square = step @ step.T
        step = torch.addmm(step, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), step, beta=3.4445)
    size = 0.2 * math.sqrt(max(step.shape))
    weight.mul_(1 - rate * 0.05).sub_((step.T if is_tall else step).reshape(weight.shape), alpha=rate * size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=NETWORKS)
    parser.add_argument("output", type=pathlib.Path, help="the file of weights to write")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=0.005, help="the highest learning rate")
    parser.add_argument("--start", type=pathlib.Path, help="a file of weights to go on from")
    options = parser.parse_args()
    torch.manual_seed(1)
    random.seed(1)
    # The generator has the other core.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    network = NETWORKS[options.network]().to(memory_format=torch.channels_last)
    momenta = {
        layer.convolution.weight: torch.zeros_like(layer.convolution.weight) for layer in network.layers if layer.norm
    }
    adam = torch.optim.Adam(
        [each for each in network.parameters() if each not in momenta], betas=(0.9, 0.99), fused=True
    )
    sums: collections.Counter[str] = collections.Counter()
    report_every = max(options.steps // 25, 1)
    with open(sys.stdin.fileno(), "rb") as source:
        stream = batches(network, source)
        if options.start:
            inputs = [batch[0] for batch in itertools.islice(stream, 40)]
            shape = statistics.mode(batch.shape for batch in inputs)
            load(network, options.start.read_bytes(), torch.cat([batch for batch in inputs if batch.shape == shape]))
        for step, (inputs, targets) in zip(range(1, options.steps + 1), stream, strict=False):
            rate = options.rate * min(step / 60, 1, (1 - step / options.steps) / 0.7 + 0.01)
            with torch.autocast("cpu", enabled=SHORT_FLOATS):
                outputs = network(inputs)
            losses = network.losses(outputs.float(), targets)
            network.zero_grad()
            torch.stack(list(losses.values())).sum().backward()
            adam.param_groups[0]["lr"] = rate / 2
            adam.step()
            for weight, momentum in momenta.items():
                muon_step(weight, momentum, rate)
            sums.update({name: loss.item() / report_every for name, loss in losses.items()})
            if step % report_every == 0 or step == options.steps:
                means = ", ".join(f"{name} {mean:.4f}" for name, mean in sums.items())
                print(f"step {step}, {time.process_time():.0f} s: {means}", file=sys.stderr, flush=True)
                sums.clear()
                options.output.write_bytes(to_bytes(network))


if __name__ == "__main__":
    main()
