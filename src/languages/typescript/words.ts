// The words that TypeScript and JavaScript give a meaning, and those that every project in them uses.

import { WordTable, wordsOf } from "../common/word-table.ts";

export const WORDS: WordTable = new WordTable({
  silent: wordsOf("this"),
  spoken: wordsOf(`
    if else for while do switch case try catch finally throw await yield break continue typeof instanceof delete
    extends implements enum keyof super + - * / % ** ^ == != && || ?? ...`),
  common: wordsOf(`
    true false null undefined string number boolean unknown any void never object T K V
    Object Array String Number Boolean Promise Error Map Set Record Partial Date JSON Math console
    length size push map filter find some every forEach includes has get set add join slice trim keys values entries
    from isArray toString then resolve reject log error message stringify name value id type data
    expect toBe toEqual toContain toBeDefined toBeUndefined toHaveLength toHaveBeenCalled toHaveBeenCalledWith not
    assert equal strictEqual deepEqual ok vi jest fn div span p className key children props React useState`),
  deciding: wordsOf("if else for while do switch case catch ?? map filter find some every forEach then"),
});

export const SYNONYMS: Record<string, string> = {
  ...{ "===": "==", "!==": "!=", "?": "if" },
  ...{ "+=": "+", "-=": "-", "*=": "*", "/=": "/", "%=": "%", "^=": "^", "++": "+", "--": "-" },
  ...{ "&&=": "&&", "||=": "||", "??=": "??" },
};
