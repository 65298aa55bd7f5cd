"""What the importer's dialog is told."""

import base64

from talk import Talk

CONSTANT = b"x0,x1,d\n-1,2,1\n-1,0,-1\n-1,3,1\n"


def test_a_test_file_needs_labels():
    talk = Talk()
    file = base64.b64encode(b"x1,x2\n4,4\n0,0\n").decode()
    preview = talk.ask("import", file=file, wish="use", test=True)
    assert (preview["state"], talk.visitor.scene.test) == ("unusable", None)
    assert "A test file needs labels" in preview["error"]


def test_a_constant_column_is_named_while_the_bias_is_on():
    summary = Talk().upload(CONSTANT, "preview")["summary"]
    assert "“x0” is constant" in summary
    assert "Learn the bias" in summary
    assert "constant" not in Talk("preset=book&bias=0").upload(CONSTANT, "preview")["summary"]


def test_a_cause_is_translated_with_its_place():
    error = Talk("preset=book&lang=zh").upload(b"a,y\n1,1\nx,-1\n2,1", "preview")["error"]
    assert error == "第 3 行、“a”列：“x”不是数。"
