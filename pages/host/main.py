"""The script that Streamlit runs for every visitor, again after each of their actions."""

from pages import check, compare, lecture, lessons, merges, models, practice, segment, vocabulary
from pages.host import shell

#: In the order of the header. The first is the home page.
PAGES = {
    "merges": merges.render,
    "compare": compare.render,
    "segment": segment.render,
    "vocabulary": vocabulary.render,
    "models": models.render,
    "lessons": lessons.render,
    "practice": practice.render,
    "check": check.render,
    "lecture": lecture.render,
}

if __name__ == "__main__":
    shell.run(PAGES)
