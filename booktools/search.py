"""Search for Japanese, which puts no spaces between words.

A word segmenter cuts 交差検証 one way in a sentence and another way in a query. Indexing each
character and each pair of neighbours finds any word without knowing where it starts.
"""

import re

from sphinx.search.en import SearchEnglish

JAPANESE = "\u3005\u3041-\u30fa\u30fc\u3400-\u9fff"


class JapaneseSearch(SearchEnglish):
    """English search, with runs of Japanese cut into overlapping pairs."""

    lang = "ja"
    js_splitter_code = f"""
    var splitQuery = (query) =>
      (query.match(/[{JAPANESE}]+|\\w+/g) || []).flatMap((run) =>
        /\\w/.test(run) || run.length === 1
          ? [run]
          : Array.from(run.slice(1), (second, i) => run[i] + second));
    """

    def split(self, input: str) -> list[str]:
        words = re.findall(r"\w+", input, flags=re.ASCII)
        for run in re.findall(f"[{JAPANESE}]+", input):
            words += [*run, *(run[i : i + 2] for i in range(len(run) - 1))]
        return words

    def word_filter(self, word: str) -> bool:
        return word not in self.stopwords
