"""What passes between the server and the desk."""

from core.desk.typescript import FILE, typescript


def test_the_desk_has_the_types_of_the_models():
    assert FILE.read_text("utf-8") == typescript(), "Run: python -m core.desk.typescript"
