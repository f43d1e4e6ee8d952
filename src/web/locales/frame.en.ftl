## Words that many pages share

skip-to-content = Skip to the content
account = My account
sign-out = Sign out
no-password-yet = You have no password yet.
choose-password = Choose one
undo = Undo
close = Close
save = Save
saved = Saved.
first-page = To the start
next-page = Next
document = Document
category = Category
no-category = No category
assignee = Assignee
state = State
source = Source
source-upload = upload
due = Due
due-on = due { $date }
due-was = OVERDUE since { $date }
due-today = Today
days-late = { $days ->
    [one] 1 day late
   *[other] { $days } days late
}
away = away
the-clerks = the clerks
size-kb = { $size } KB
size-mb = { $size } MB
role-member = Member
role-clerk = Clerk
role-admin = Admin
state-received = Being read
state-review = In review
state-assigned = Assigned
state-accepted = In progress
state-done = Done
state-set-aside = Set aside
state-deleted = Deleted on { $date } by { $by }
routed-provisional = provisional

## Why a document is in review

reason-no-text = It has no text.
reason-nothing-found = Nothing in it points to a category.
reason-poorly-read = It was poorly read.
reason-unfamiliar = It is unlike the confirmed documents.
reason-unsure = The best guess is not sure enough.
reason-unmeasured = No rule matches clearly, and too few documents like it are confirmed.
reason-disagreement = The rules and the confirmed documents disagree.
reason-corrected = A document like it was corrected.
reason-retired-category = It looks like a retired category.
reason-category-always-reviewed = Its category is always reviewed.
reason-office-always-reviews = Every document is reviewed.
reason-spot-check = A spot check: a few confident decisions are checked to measure precision.
reason-no-rule-file = Its category has no rule, so a clerk picks the person.
reason-no-assignee = The rule names no assignee, so a clerk picks the person.
reason-missing-assignee = The rule names { $logins }, who does not exist. Pick another person, or ask an admin to add them.
reason-failed = It could not be read: { $cause }.
reason-returned = It was returned to the clerks.
reason-returned-with-note = It was returned to the clerks: “{ $note }”
reason-assignee-removed = Its assignee, { $name }, was removed.
unreadable-empty = The file is empty. Ask the sender for it again.
unreadable-needs-password = The file needs a password. Ask the sender for a copy without one.
unreadable-cut-short = The file is cut short. Ask the sender for it again.
unreadable-damaged = The { $format } file is damaged. Ask the sender for it again.
unreadable-unsupported = The file is { $what }, which docroute does not read. Ask for the document as PDF or DOCX.
unreadable-no-pages = A { $format } file has no pages to show, split or join.
unreadable-no-such-page = The file has no page { $page }.
unreadable-past-bytes = The file is too large. Ask for it in parts.
unreadable-past-pages = The file has too many pages. Ask for it in parts.
unreadable-past-pixels = The picture is too large. Scan it at a lower resolution.
unreadable-past-unpacked = The file unpacks to too much. Ask for it in parts.
unreadable-past-text = The file holds too much text. Ask for it in parts.

## History

event-routed-automatic = Routed automatically: { $place }
event-routed-provisional = Routed provisionally: { $place }
event-routed-person = Routed: { $place }
event-sent-to-review = Sent to review. { $reason }
event-confirmed = Category confirmed: { $category }
event-moved-correction = Corrected: { $place }
event-moved-forward = Forwarded: { $place }
event-moved-return = Returned to the clerks
event-moved-absence = Handed to a deputy: { $place }
event-moved-absence-over = Handed back after an absence: { $place }
event-moved-removal = Handed over from a removed person: { $place }
event-moved-set-aside = Taken out of its queue
event-moved-undo = Last action undone: { $place }
event-accepted = Accepted
event-done = Done
event-set-aside = Set aside
event-replaced = Set aside and replaced by
event-made-from = Made from
event-read-again = Sent to be read again
event-forced = Made a task of its own, though it duplicates

## The daily digest

digest-subject = Your documents on { $date }
digest-greeting = Hello, { $name }.
digest-open = Documents in your queue: { $count }
digest-review = Waiting for a clerk: { $count }
digest-overdue = Overdue in the whole office: { $count }
digest-footer = To stop these letters, clear your address:

## Errors

problem-not-found = Nothing here
problem-forbidden = Not allowed
problem-other = That did not work
problem-home = To the start page
error-signed-out = Sign in first, or send a valid token.
error-foreign-origin = The request did not come from a page of this site, so nothing was changed.
error-not-found = There is no such page or entry.
error-refused = { $why }
error-too-large = An upload may be up to { $most } MB. Send it in parts.
error-malformed = The request is not understood: { $cause }
error-internal = Something failed on the server. Its log has the cause.
error-unavailable = The database or the file store cannot be reached. Try again in a moment.
error-original-lost = The stored file is missing or damaged. Ask an admin to restore it from a backup.
error-no-document = There is no such document, or it is not yours to see.
error-needs-role = Your role does not allow this.
error-not-yours = You have only a copy of this document.
error-changed-meanwhile = { $by } changed this document meanwhile, so nothing was done. Look at it again.
error-still-being-read = The document is still being read. Try again in a moment.
error-not-in-queue = The document is in nobody’s open queue.
error-closed = The document is closed already.
error-nothing-to-undo = You have nothing to undo on this document.
error-not-duplicate = This arrival is not a duplicate, or has its own task already.
error-login-taken = There is already a person “{ $login }”.
error-last-admin = This is the only admin. Make somebody else an admin first.
error-overlapping-absence = It overlaps another absence. Cancel that one first.
error-nothing-to-confirm = Choose a category, or a person to give it to.
error-no-category = There is no category “{ $name }”.
error-no-person = There is no person “{ $login }”.
error-note-too-long = A note may have up to { $most } characters.
error-too-many = Take up to { $most } documents at once.
error-bad-login = A login has up to 64 letters, digits, dots, dashes, underscores and @.
error-bad-email = “{ $email }” is not an e-mail address.
error-same-person = Choose somebody other than { $login }.
error-bad-dates = An absence must end today or later, and not before it begins.
error-bad-password = A password needs { $least } to { $most } characters.
error-wrong-password = The login or the password is wrong.
error-throttled = Too many attempts. Try again in { $minutes } minutes.
error-spent-link = This link is used or has expired. Ask an admin for a new one, or run “docroute people link LOGIN”.
error-bad-split = Tick each page after the first on which a new document starts.
error-nothing-to-join = Tick two documents or more to join them.
error-unreadable = { $why }
