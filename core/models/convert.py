"""The published weights of SmolLM2 or Granite as a GGUF file, with no need for PyTorch."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
#: By architecture, the name that llama.cpp has for the way its tokenizer splits text.
SPLITTERS = {"llama": "smollm", "granite": "refact"}
#: A narrower model loses too much at four bits, and is small enough without.
NARROWEST_AT_FOUR_BITS = 1024


def shards(repository: str) -> list[str]:
    """Return the names of the files that hold a built-in model's weights."""
    in_two = [f"model-0000{n}-of-00002.safetensors" for n in (1, 2)]
    return in_two if "granite" in repository else [FILES[3]]


def convert(folder: Path, target: Path, progress: Callable[[int, int], None]) -> None:
    config, tokenizer, chat = (json.loads((folder / name).read_bytes()) for name in FILES[:3])
    writer = gguf.GGUFWriter(target, config["model_type"])
    _describe_network(writer, config)
    _describe_tokenizer(writer, config, tokenizer, chat["chat_template"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    files = sorted(folder.glob("*.safetensors"))
    done, total = 0, sum(file.stat().st_size for file in files)
    for name, stored in (tensor for file in files for tensor in _tensors(file)):
        progress(done := done + 2 * stored.size, total)
        weights = _reorder(name, stored, config)
        kind = _precision(name, weights, config)
        renamed = str(names.get_name(name, try_suffixes=[".weight"]))
        writer.add_tensor(renamed, gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _tensors(path: Path) -> Iterator[tuple[str, NDArray[np.float32]]]:
    with path.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        header.pop("__metadata__", None)
        data = file.tell()
        for name, entry in header.items():
            start, end = entry["data_offsets"]
            file.seek(data + start)
            yield name, _widen(file.read(end - start)).reshape(entry["shape"])


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    if config["model_type"] == "granite":
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def _describe_tokenizer(
    writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any], template: str
) -> None:
    added, merges = tokenizer["added_tokens"], tokenizer["model"]["merges"]
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    kinds = [gguf.TokenType.NORMAL] * len(ids)
    for token in added:
        kinds[token["id"]] = gguf.TokenType["CONTROL" if token["special"] else "USER_DEFINED"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(SPLITTERS[config["model_type"]])
    writer.add_token_list(sorted(ids, key=ids.__getitem__))
    writer.add_token_types(kinds)
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(template)


def _widen(raw: bytes) -> NDArray[np.float32]:
    """Widen bfloat16 numbers, each of which is the upper half of a float32."""
    return np.left_shift(np.frombuffer(raw, np.uint16), 16, dtype=np.uint32).view(np.float32)


def _reorder(
    name: str, weights: NDArray[np.float32], config: dict[str, Any]
) -> NDArray[np.float32]:
    """Put attention weights in llama.cpp's order.

    Hugging Face stores each head's rotary pairs as two halves; llama.cpp interleaves them.
    """
    for part, heads in (("q_proj", "num_attention_heads"), ("k_proj", "num_key_value_heads")):
        if part in name:
            halves = weights.reshape(config[heads], 2, -1, weights.shape[1])
            return halves.swapaxes(1, 2).reshape(weights.shape)
    return weights


def _precision(
    name: str, weights: NDArray[np.float32], config: dict[str, Any]
) -> gguf.GGMLQuantizationType:
    if weights.ndim == 1:
        return gguf.GGMLQuantizationType.F32
    if "embed" in name or config["hidden_size"] < NARROWEST_AT_FOUR_BITS:
        return gguf.GGMLQuantizationType.Q8_0
    return gguf.GGMLQuantizationType.Q4_0
