## Searching

search = Search
search-lead = In the text of every document, in either script.
search-lead-member = In the text of your documents and copies, in either script.
search-placeholder = Words, a register number or a file name
search-submit = Find
search-filters = Filters
search-group = Group
search-tips = How to search
search-example-words = rector order
search-tip-words = All these words, in any form, in Latin or Cyrillic.
search-example-phrase = "work plan"
search-tip-phrase = These words, one after the other.
search-example-prefix = exam*
search-tip-prefix = Any word that starts so.
search-example-without = plan -draft
search-tip-without = The first word, without the second.
search-example-number = 2026-41
search-tip-number = The document with this register number. A file name works too.

## Results

search-total = { $count ->
    [one] 1 document
   *[other] { $count } documents
}
search-best-first = Best first
search-by-category = By category
search-whole-group = Show all
search-page = page { $page }
search-likely-copy = Likely a copy
search-did-you-mean = Did you mean:
search-partial = No document has all these words. Those below have some.
search-nothing = Nothing was found
search-nothing-hint = Try other words, or the start of one with a *.
search-nothing-filtered = Try other words, or clear the filters.
search-rebuilding = The search index is being rebuilt, so some documents may be missing for now.
search-no-word = Type at least one word that the document holds.
search-too-long = A query may have up to { $words } words and { $characters } characters.
search-short-prefix = Too many words start with “{ $prefix }”. Type more letters before the *.
search-too-broad = The query has too many common words or short beginnings. Use fewer, or longer ones.
search-not-in-group = The group “{ $group }” has no such category.

## Beside a document

search-related = Key terms and similar documents
search-to-document = Open the document
search-key-terms = Key terms
search-similar = Similar documents
search-none-similar = No other document is like it.
search-copy-of = Likely a copy of
search-copy-hint = It looks like a rescan or another format of the same text. Both are kept.
search-copies = Likely copies that came later

## The admin's report

search-report = What people search for
search-report-lead = The last { $days } days. Who asked is not recorded.
search-commonest = Asked most often
search-in-vain = Found nothing
search-no-queries = None yet.
search-waiting = Documents waiting to be indexed: { $count }
search-synonyms = Synonyms
search-synonyms-hint = Where people use other words than the documents do, put the words on one line of { $file }, in any language. It takes effect when saved.
search-synonym-groups = Lines in use: { $count }
