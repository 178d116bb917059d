// The words that Python gives a meaning, and those that every Python project uses.

import { WordTable, wordsOf } from "../common/word-table.ts";

export const WORDS: WordTable = new WordTable({
  silent: wordsOf("self cls"),
  spoken: wordsOf(`
    if else for while match case try except finally raise with await yield break continue assert del lambda
    and or == != + - * / // % ** ^`),
  common: wordsOf(`
    true false none str int float bool bytes list dict set tuple object type len range print isinstance super
    Any Optional List Dict Path Exception ValueError T
    get append items keys values join strip format name value id data logger debug info warning error
    patch Mock MagicMock AsyncMock return_value pytest`),
  deciding: wordsOf("if else for while match case except"),
});

export const SYNONYMS: Record<string, string> = {
  ...{ elif: "if", is: "==", "is not": "!=", "<>": "!=" },
  ...{ "+=": "+", "-=": "-", "*=": "*", "/=": "/", "//=": "//", "%=": "%", "^=": "^" },
};
