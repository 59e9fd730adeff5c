"""Writes these tiny encoders of random weights, and what Transformers computes with each: python make.py"""

import string
from pathlib import Path

import torch
import transformers as hf
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers

WORDS = ["Co", "and", "CO", "reached", "12", "GPa"]
LETTERS = string.ascii_letters + string.digits
PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *LETTERS, *("##" + letter for letter in LETTERS)]
SIZES = dict(vocab_size=len(PIECES), max_position_embeddings=32, initializer_range=0.4)
BERT = dict(SIZES, hidden_size=8, num_hidden_layers=2, num_attention_heads=2, intermediate_size=12)


def word_pieces(folder: Path, cased: bool) -> Tokenizer:
    pieces = [piece for piece in PIECES if cased or piece[0] == "[" or piece == piece.lower()]
    (folder / "vocab.txt").write_text("\n".join(pieces) + "\n")
    tokenizer = Tokenizer(models.WordPiece({piece: id for id, piece in enumerate(pieces)}))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=not cased)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokenizer


def byte_pairs(folder: Path) -> Tokenizer:
    pieces = ["<unk>", "<pad>", "<s>", "</s>", "Ġ", "Ġa", *LETTERS]
    tokenizer = Tokenizer(models.BPE({piece: id for id, piece in enumerate(pieces)}, [("Ġ", "a")]))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    return tokenizer


def write(name: str, model: hf.PreTrainedModel, cased: bool = False, zipped: bool = True) -> None:
    folder = Path(__file__).parent / name
    folder.mkdir(exist_ok=True)
    model.config.to_json_file(folder / "config.json")
    weights = model.state_dict()
    if not zipped:
        weights = {key: value.t().contiguous().t() if "dense" in key else value for key, value in weights.items()}
    torch.save(weights, folder / "pytorch_model.bin", _use_new_zipfile_serialization=zipped)
    tokenizer = byte_pairs(folder) if name == "roberta" else word_pieces(folder, cased)
    words = [tokenizer.encode(" " + word).ids for word in WORDS]
    states = model.eval().base_model(torch.tensor([[2, *sum(words, []), 3]])).last_hidden_state[0, 1:-1]
    means = [part.mean(0).tolist() for part in states.split([len(word) for word in words])]
    (folder / "expected.txt").write_text("\n".join(" ".join(f"{value:.5f}" for value in row) for row in means) + "\n")


torch.manual_seed(0)
write("cased", hf.BertForMaskedLM(hf.BertConfig(**BERT)), cased=True)
write("old", hf.BertForMaskedLM(hf.BertConfig(**BERT)), zipped=False)
write("electra", hf.ElectraForPreTraining(hf.ElectraConfig(**BERT, embedding_size=8)))
write("roberta", hf.RobertaForMaskedLM(hf.RobertaConfig(**BERT, type_vocab_size=1)))
write("distilbert", hf.DistilBertForMaskedLM(hf.DistilBertConfig(**SIZES, dim=8, n_layers=2, n_heads=2, hidden_dim=12)))
