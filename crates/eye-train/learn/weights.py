"""Writes a network in the format that minefinder_glyphs reads."""

import struct

import torch
from networks import Context, Network


@torch.no_grad()
def to_bytes(network: Network) -> bytes:
    parts = [b"MFNET\x01"]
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
