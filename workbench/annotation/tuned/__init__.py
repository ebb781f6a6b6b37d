"""spaCy's small English pipeline, run on its own weights without its `Doc` objects.

    words.py    text to word numbers; spaCy tokenises each distinct chunk only once
    product.py  the matrix product, in which most of the time goes
    network.py  word numbers to vectors in context, and these to tags
    parser.py   vectors to heads and labels
    lemmas.py   the attribute ruler on whole columns; spaCy lemmatises each form only once
    pipeline.py checks the architecture and joins the steps

The caches hold only results that depend on their keys alone, and each token's arithmetic is the
same wherever it stands in a batch. So a paragraph's analysis never depends on other paragraphs.
"""
