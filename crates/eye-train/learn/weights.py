"""Writes and reads a network in the format of minefinder_glyphs."""

import io
import struct

import torch
from networks import Context, Network
from torch import Tensor

MAGIC = b"MFNET\x01"
# The root mean square at which training holds a normalised layer's weights.
USUAL_WEIGHT = 0.15


@torch.no_grad()
def to_bytes(network: Network) -> bytes:
    parts = [MAGIC]
    for layer in network.layers:
        weight, bias, norm = layer.convolution.weight, layer.convolution.bias, layer.norm
        if norm is not None and norm.running_var is not None and norm.running_mean is not None:
            gain = norm.weight / (norm.running_var + norm.eps).sqrt()
            weight, bias = weight * gain[:, None, None, None], norm.bias - norm.running_mean * gain
        if isinstance(network, Context) and layer is network.layers[0]:
            weight = weight * network.gains
        assert bias is not None
        rows = weight.permute(2, 3, 1, 0).flatten(0, 2)
        scales = rows.abs().amax(0).clamp(min=1e-9) / 127
        parts.append(struct.pack("<8H", *layer.windows, *rows.shape))
        parts += [part.numpy().tobytes() for part in (bias.detach(), scales, (rows / scales).round().to(torch.int8))]
    return b"".join(parts)


@torch.no_grad()
def load(network: Network, data: bytes, inputs: Tensor) -> None:
    """Undoes `to_bytes`. The normalisations are unfolded by the spread of each layer's output on `inputs`."""
    source = io.BytesIO(data.removeprefix(MAGIC))

    def take(count: int, kind: torch.dtype) -> Tensor:
        return torch.frombuffer(bytearray(source.read(count * kind.itemsize)), dtype=kind)

    def unfold(norm: torch.nn.BatchNorm2d, outputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(outputs[0], (0, 2, 3))
        norm.running_mean, norm.running_var = mean, variance
        norm.bias += norm.weight * mean
        norm.weight *= (variance + norm.eps).sqrt()

    hooks = []
    for layer in network.layers:
        outputs, depth, height, width = layer.convolution.weight.shape
        if struct.unpack("<8H", source.read(16)) != (*layer.windows, height * width * depth, outputs):
            raise ValueError("these weights are of a network with other layers")
        bias, scales = take(outputs, torch.float32), take(outputs, torch.float32)
        rows = take(height * width * depth * outputs, torch.int8).view(height, width, depth, outputs) * scales
        weight = rows.permute(3, 2, 0, 1)
        if isinstance(network, Context) and layer is network.layers[0]:
            weight = weight / network.gains
        if layer.norm is not None:
            gain = weight.square().mean((1, 2, 3)).sqrt().clamp(min=1e-9) / USUAL_WEIGHT
            weight = weight / gain[:, None, None, None]
            layer.norm.weight.copy_(gain)
            hooks.append(layer.norm.register_forward_pre_hook(unfold))
        layer.convolution.weight.copy_(weight)
        (layer.norm or layer.convolution).get_parameter("bias").copy_(bias)
    network.eval()(inputs)
    network.train()
    for hook in hooks:
        hook.remove()
