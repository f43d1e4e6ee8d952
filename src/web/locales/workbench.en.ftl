## Categories

workbench-rules = Rules
workbench-categories = Categories
workbench-categories-lead = Each category says which phrases point to it, and who gets its documents.
workbench-new = New category
workbench-new-name = Name of a new category
workbench-no-categories = No categories yet
workbench-no-categories-hint = Name one above, import a spreadsheet, or draft one from a group of look-alikes.
workbench-phrases = Phrases
workbench-phrase-count = { $count ->
    [one] 1 phrase
   *[other] { $count } phrases
}
workbench-fault-count = { $count ->
    [one] 1 fault
   *[other] { $count } faults
}
workbench-clerk-picks = A clerk picks
workbench-retired = Retired
workbench-not-in-force = The rules folder is not in force. Documents are routed by version { $version }.
workbench-reset-folder = Put version { $version } back in the folder
workbench-more = and { $count } more

## The editor

workbench-editor-lead = It is checked as you type. Nothing changes until you save.
workbench-file = File: group/id.toml
workbench-save = Save and publish
workbench-cancel = Cancel
workbench-line = Line { $line }
workbench-no-faults = No faults.
workbench-mend-first = Mend the faults first.
workbench-no-answer = The server did not answer, or you are signed out. Sign in again in another tab; your text stays here.
workbench-published = Version { $version } of the rules is in force.
workbench-saved-not-published = Saved, but not in force until the faults in the other files are mended.
workbench-not-saved = Not saved.
workbench-changed-meanwhile = { $file } was changed meanwhile, so nothing was saved.
workbench-file-exists = { $file } exists already, so nothing was saved.
workbench-conflict-hint = Your text would remove the lines marked − and add those marked +. Copy in what should stay.
workbench-replace = I have looked at it: replace the file with my text
workbench-bad-path = Name the file like minutes.toml or department/minutes.toml, in letters, digits and hyphens.
workbench-uneditable = { $file } has a fault. Mend it in the editor first.
workbench-emptied = There would be no rule files. To stop using a category, write retired = true in its file.
workbench-stale = Newer rules were published from another machine. Put them in this one’s folder, on the Categories tab, before you edit.
workbench-cannot-write = The change could not be stored: { $cause }
workbench-too-large = The file is too large: the limit is { $most } MB.
workbench-keys = What a rule file may say
workbench-key-name = The name that people see: one text, or one for each language.
workbench-key-assignee = Whose queue the document joins. Of a list, the least busy person’s.
workbench-key-assignee-by-source = Another assignee for documents from that source.
workbench-key-copy-to = Who gets a copy.
workbench-key-due-days = Days from arrival to the due date.
workbench-key-always-review = A clerk sees every document of this category.
workbench-key-retired = Nothing more is routed here.
workbench-key-formerly = Its earlier ids, after a rename or a merge.
workbench-key-exclude = If one of these occurs, its phrases score nothing.
workbench-key-phrases = Last in the file. Give 40 to a sure sign, 20 to a typical phrase and 10 to a hint.

## A sample, and the replay

workbench-sample = Try a document
workbench-sample-hint = Paste its text, or choose a file below. It is not stored.
workbench-would-go = It would be routed as “{ $category }”.
workbench-would-wait = It would go to review.
workbench-best-guess = Best guess: { $category }.
workbench-score = score { $score }
workbench-excluded-by = excluded by “{ $phrase }”
workbench-no-own-phrase = No phrase of this file is in it.
workbench-replay = Effect on confirmed documents
workbench-run-replay = Replay
workbench-replay-hint = See what your edit would fix and break before you save it.
workbench-fixes-breaks = Fixes { $fixes }, breaks { $breaks }.
workbench-replayed = Documents tried, by the rules alone: { $count }.
workbench-tally-right = Best guess right
workbench-tally-routed = Routed on a clear match
workbench-tally-misrouted = Of those, wrongly
workbench-fixes = fixes
workbench-breaks = breaks
workbench-misroutes = misroutes
workbench-confirmed-as = confirmed as { $category }

## Single phrases

workbench-report = Report
workbench-report-lead = How each phrase fares on the confirmed documents.
workbench-suggestions = Suggestions
workbench-suggestions-lead = Phrases from the confirmed documents that the rules lack. Accept those that make sense.
workbench-no-examples = No confirmed documents yet
workbench-no-examples-hint = This needs confirmed documents. Confirm some, or import an archive.
workbench-no-suggestions = Nothing to add
workbench-no-suggestions-hint = No other phrase would help with the documents confirmed so far.
workbench-example-count = confirmed: { $count }
workbench-misleading-count = misleading: { $count }
workbench-silent-count = never firing: { $count }
workbench-phrase = Phrase
workbench-weight = Weight
workbench-hits = Hits
workbench-precision = Precision
workbench-own = In this category
workbench-others = In others
workbench-misleads = misleads
workbench-never-fires = never fires
workbench-also-in = also in: { $category }
workbench-accept = Accept
workbench-remove = Remove
workbench-removed = Removed
workbench-weighs = In force, weight { $weight }

## The spreadsheet

workbench-sheet = Spreadsheet
workbench-sheet-lead = Keep the phrases in Excel: a row for each, with category, phrase and weight.
workbench-import = Import
workbench-import-hint = XLSX or CSV. You see the changes before anything is saved.
workbench-prune = Remove from its categories the phrases that it lacks
workbench-preview = Show the changes
workbench-export = Export
workbench-export-hint = All phrases in force, ready to be edited and imported again.
workbench-changes = Changes
workbench-no-changes = The rules already say what the spreadsheet does.
workbench-import-counts = Phrases to add: { $added }, to reweight: { $changed }, to remove: { $removed }
workbench-new-files = New categories, with no assignee yet: { $files }
workbench-unlisted = Phrases that the spreadsheet lacks, and that stay: { $count }.
workbench-passed-over = The sheet “{ $name }” was passed over: it has no headings “phrase” and “weight”.
workbench-not-imported = Nothing was imported
workbench-sheet-old-or-locked = It is an old Excel file, or has a password. Save it as .xlsx with no password.
workbench-sheet-not-workbook = It cannot be read as a workbook. Save it as .xlsx or .csv.
workbench-sheet-not-utf8 = It is neither a workbook nor UTF-8 text. Save it as .xlsx, or as CSV UTF-8.
workbench-sheet-no-table = It has no table of phrases. Put the headings “category”, “phrase” and “weight” above them.
workbench-row = Row { $row }
workbench-row-no-category = “{ $phrase }” has no category. Write one in a column headed “category”.
workbench-row-no-phrase = There is a weight but no phrase. Write the phrase, or delete the row.
workbench-row-lost-letters = “{ $text }” lost letters when the file was saved. Save it as .xlsx, or as CSV UTF-8.
workbench-row-not-text = “{ $text }” is a date or an error, not a phrase. Format the cell as text, and retype it.
workbench-row-two-weights = “{ $phrase }” has another weight in row { $row }. Keep one of the two.
workbench-row-ambiguous = “{ $name }” is the name of several categories. Write the id of one.
workbench-row-misspelt = There is no category “{ $name }”. Write { $meant } if you meant that, or else make the new category first.

## Versions

workbench-versions = Versions
workbench-versions-lead = Every published version is kept, and can be restored.
workbench-version-heading = Version
workbench-version = Version { $version }
workbench-author = Author
workbench-in-force = In force
workbench-restore = Restore this version
workbench-changed-then = What it changed
workbench-restoring-would = What restoring it would change

## Groups of look-alikes

workbench-groups = Look-alikes
workbench-groups-lead = Documents in review that resemble one another. The least typical of a group come first: untick those that do not belong, and file the rest.
workbench-only-oldest = These are the oldest { $count } documents. The others follow as you file these.
workbench-no-groups = No look-alikes
workbench-no-groups-hint = Groups appear when several documents in review resemble one another.
workbench-alone = Documents in review that are in no group: { $count }
workbench-document-count = { $count ->
    [one] 1 document
   *[other] { $count } documents
}
workbench-tick-all = Tick the whole group
workbench-tick-some = Tick at least one document.
workbench-choose = Choose…
workbench-choose-category = Choose the group’s category.
workbench-by-rule = As the category’s rule says
workbench-file-group = File the ticked
workbench-draft = Draft a new category
workbench-filed = Documents filed: { $count }.
workbench-filed-unplaced = Still in review, for want of an assignee: { $count }.
workbench-filed-skipped = Left as they are, because they changed meanwhile: { $count }.

## Faults in rule files

workbench-fault-unreadable = It cannot be read: { $cause }. Check that it exists and that docroute may read it.
workbench-fault-not-a-folder = It is not a folder. Name the folder that holds the rule files.
workbench-fault-not-a-file = It is not an ordinary file. Remove it from the rules folder.
workbench-fault-too-many-files = There may be up to { $most } rule files.
workbench-fault-not-utf8 = The file is not UTF-8. Save it again with that encoding.
workbench-fault-bad-file-name = The name cannot serve as an id. Use letters, digits and hyphens.
workbench-fault-saved-as-text = The editor added .txt to the name. Rename the file to end in .toml.
workbench-fault-empty = The file is empty. Give it at least a line name = "…".
workbench-fault-duplicate = This is written twice. Keep only one of the two.
workbench-fault-line-endings = The line endings are unusual. Save the file with those of Windows or Unix.
workbench-fault-no-break-spaces = Check the quotes, and retype the line’s no-break spaces as ordinary ones.
workbench-fault-curly-quotes = Use straight "double quotes", not a word processor’s.
workbench-fault-form = The line is not understood. Write key = value, with text and phrases in "double quotes".
workbench-fault-misspelt-key = Unknown key “{ $key }”. Did you mean { $meant }?
workbench-fault-unknown-key = Unknown key “{ $key }”. The keys are { $keys }.
workbench-fault-stray-phrase = The phrase “{ $phrase }” is outside the table of phrases. Put a line [phrases] above it.
workbench-fault-stray-key = { $key } is below [{ $table }], so it is read as a part of that. Move it above.
workbench-fault-bad-value = { $key } cannot take this value. Write it like this: { $example }
workbench-fault-bad-weight = The weight of “{ $phrase }” is not a whole number from 10 to 40. Write 10 for a hint, 40 for a sure sign.
workbench-fault-unquoted-phrase = The phrase that starts “{ $phrase }” has a dot but no quotes. Put it in "double quotes".
workbench-fault-wordless-phrase = The phrase “{ $phrase }” has no letters or digits. Write words, or remove it.
workbench-fault-long-phrase = The phrase has more than { $most } words. Split it into shorter ones.
workbench-fault-excluded-phrase = “{ $phrase }” is also in exclude, so it can never count. Remove one of the two.
workbench-fault-repeated-id = The id { $id } is also that of { $other }. Rename one of the two files.
workbench-fault-former-id-in-use = formerly lists { $id }, which is still the id of { $other }. Remove it from the list, or delete that file to merge the two.
workbench-fault-former-id-claimed = formerly lists { $id }, and so does { $other }. Keep it in only one of them.
workbench-fault-unknown-person = There is no person “{ $login }”, so these documents wait in review. Correct the login, or add the person.
workbench-fault-repeated-phrase = “{ $phrase }” matches the same words as “{ $other }” on line { $line }. Keep one of the two.
workbench-fault-shared-phrase = “{ $phrase }” is also a phrase of { $other }:{ $line }, so it cannot tell the two apart. Write a longer phrase that only this category has.
workbench-fault-mixed-scripts = The word “{ $word }” mixes Latin and Cyrillic letters (the odd ones: { $odd }). Retype it in one alphabet.
