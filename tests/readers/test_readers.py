"""Reads the command's exports with readers that others wrote, and checks its XMI reader against dkpro-cassis."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import bioc
import cassis
import conllu
from bioc import biocxml, brat
from web_anno_tsv import open_web_anno_tsv

ROOT = Path(__file__).resolve().parents[2]
LONGARC = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / "longarc"
SAMPLES = ROOT.parent / "shared" / "data" / "exports"

TEXT = "😊 The Pt/C film of Ca\u0301 reached 12 GPa.\r\nIt held 测试 <b> & TiO2.\n\nZrO2 did not."
MENTIONS = [("Pt", "Material"), ("Pt/C", "Material"), ("/C film", "Form"), ("12", "Number"), ("12 GPa", "Value")]
MENTIONS += [("测试", "Material"), ("TiO2", "Material"), ("ZrO2", "Material")]
RELATIONS = [(1, 4, "reaches"), (6, 4, "reaches"), (4, 3, "holds"), (7, 0, "unlike")]

SPANS = [(TEXT.index(words), TEXT.index(words) + len(words), label) for words, label in MENTIONS]
ARCS = {(SPANS[head], SPANS[tail], label) for head, tail, label in RELATIONS}


def convert(source, *options):
    return subprocess.run([LONGARC, "convert", source, *options], check=True, stdout=subprocess.PIPE).stdout.decode()


class Exports(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.out, self.corpus = Path(folder.name) / "out", Path(folder.name) / "in.jsonl"
        entities = [{"id": n, "start": start, "end": end, "label": label} for n, (start, end, label) in enumerate(SPANS)]
        relations = [{"head": head, "tail": tail, "label": label} for head, tail, label in RELATIONS]
        line = {"id": "a", "text": TEXT, "annotated": [], "entities": entities, "relations": relations}
        self.corpus.write_text(json.dumps(line))

    def test_bioc(self):
        collection = biocxml.loads(convert(self.corpus, "--to", "bioc"))
        bioc.validate(collection)
        [document] = collection.documents
        spans = {}
        for passage in document.passages:
            self.assertEqual(passage.text, TEXT[passage.offset :][: len(passage.text)])
            for it in passage.annotations:
                spans[it.id] = (it.total_span.offset, it.total_span.end, it.infons["type"])
        arcs = {(*(spans[it.get_node(role=role).refid] for role in ["head", "tail"]), it.infons["type"]) for it in document.relations}
        self.assertEqual((set(spans.values()), arcs), (set(SPANS), ARCS))

    def test_brat(self):
        convert(self.corpus, "--to", "brat", "-o", self.out)
        document = brat.loads(*((self.out / name).read_bytes().decode() for name in ["a.txt", "a.ann"]))
        spans = {it.id: (*it.total_span, it.type) for it in document.entities}
        arcs = {(spans[it.arguments["Arg1"]], spans[it.arguments["Arg2"]], it.type) for it in document.relations}
        self.assertEqual((document.text, set(spans.values()), arcs), (TEXT, set(SPANS), ARCS))
        self.assertEqual([it.text for it in document.entities], [words for words, _ in MENTIONS])

    def test_webanno(self):
        """This reader checks every token's offsets, and knows spans but not relations."""
        convert(self.corpus, "--to", "webanno", "-o", self.out)
        with open_web_anno_tsv(str(self.out / "a.tsv")) as sentences:
            found = [(it.text, it.label) for sentence in sentences for it in sentence.annotations]
        self.assertCountEqual(found, MENTIONS)

    def test_conllu(self):
        sentences = conllu.parse(convert(self.corpus, "--to", "conllu"))
        for sentence in sentences:
            self.assertEqual(sentence.to_tree().token["head"], 0)
        words = [word for sentence in sentences for word in sentence]
        for word in words:
            start, end = map(int, word["misc"]["TokenRange"].split(":"))
            self.assertEqual(word["form"], TEXT[start:end])
        tags = ",".join(word["misc"].get("Mention", "") for word in words)
        self.assertEqual(tags.count("B-"), len(MENTIONS))


class Xmi(unittest.TestCase):
    def assert_same(self, path, cas, span_type, relation_type, relation_feature):
        read = json.loads(convert(path, "--to", "jsonl"))
        ours = {it["id"]: (it["start"], it["end"], it["label"]) for it in read["entities"]}

        def span(it):
            return (it.begin, it.end, it.value)

        self.assertEqual(read["text"], cas.sofa_string)
        self.assertEqual(set(ours.values()), set(map(span, cas.select(span_type))))
        self.assertEqual(
            {(ours[it["head"]], ours[it["tail"]], it["label"]) for it in read["relations"]},
            {(span(it.Governor), span(it.Dependent), it[relation_feature]) for it in cas.select(relation_type)},
        )

    def test_a_file_that_cassis_wrote(self):
        types = cassis.TypeSystem()
        entity, relation = (types.create_type(f"webanno.custom.{name}") for name in ["Thing", "Link"])
        types.create_feature(entity, "value", "uima.cas.String")
        for name, kind in [("Governor", entity), ("Dependent", entity), ("kind", "uima.cas.String")]:
            types.create_feature(relation, name, kind)
        cas = cassis.Cas(types, sofa_string=TEXT)
        spans = [entity(begin=start, end=end, value=label) for start, end, label in SPANS]
        cas.add_all(spans)
        for head, tail, label in RELATIONS:
            to = spans[tail]
            cas.add(relation(begin=to.begin, end=to.end, Governor=spans[head], Dependent=to, kind=label))
        with tempfile.TemporaryDirectory() as folder:
            cas.to_xmi(Path(folder) / "a.xmi")
            self.assert_same(Path(folder) / "a.xmi", cas, entity, relation, "kind")

    @unittest.skipUnless(SAMPLES.is_dir(), "../shared/data/exports is not here")
    def test_the_steel_paper(self):
        path = SAMPLES / "uima-xmi" / "steel_03.xmi"
        types = cassis.load_typesystem(path.with_name("TypeSystem.xml"))
        # cassis reads only XML 1.0, and this file uses nothing of 1.1.
        cas = cassis.load_cas_from_xmi(path.read_text("utf-8").split("?>", 1)[1], types)
        self.assert_same(path, cas, "webanno.custom.MatSci_Entity", "webanno.custom.MatSci_Relations", "RelationType")
