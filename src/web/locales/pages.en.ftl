## Signing in

sign-in = Sign in
login = Login
password = Password
password-hint = At least { $least } characters.
full-name = Name
forgot-password = No password, or forgot it? Ask an admin for a sign-in link.
set-up = Welcome to docroute
set-up-lead = Make the first admin’s account. You can add the others next.
set-up-submit = Create the account

## My queue

queue = My queue
queue-open = To do
queue-copies = Copies
queue-done = Done
queue-open-lead = Your documents, soonest due first.
queue-copies-lead = For your information; somebody else does the work.
queue-done-lead = What you have finished, newest first.
queue-empty = Nothing here
queue-open-empty = You are all caught up. New documents for you will appear here.
queue-copies-empty = When a rule sends you a copy of a document, it appears here.
queue-done-empty = Documents that you finish are kept here.
plan-absence = Plan an absence
you-are-away = You are marked as away. { $deputy } gets your documents.
as-deputy = as deputy

## Review

review = Review
review-start = Take them one by one
review-waiting = Waiting
review-provisional = Provisional
review-automatic = Automatic
review-unreadable = Unreadable
review-overdue = Overdue
review-waiting-lead = docroute is unsure of these. It learns from each answer.
review-provisional-lead = Sent on a rule match alone. Nobody has checked them yet.
review-automatic-lead = Sent with measured confidence, newest first. Checking them is optional.
review-unreadable-lead = Ask the sender for another copy and set this one aside, or give it to a person as it is.
review-overdue-lead = Past their due date, longest first. Remind the assignee, or pass the document on.
review-waiting-empty = Nothing waits for a clerk. Documents that docroute is unsure of will appear here.
review-provisional-empty = No provisional routing waits to be checked.
review-automatic-empty = No automatic routing is unchecked. They begin once enough documents are confirmed.
review-unreadable-empty = No unreadable file waits for a clerk.
review-overdue-empty = Nobody is behind with their work.
review-some-overdue = Some documents are past their due date.
review-see-overdue = See which
best-guess = Best guess
why-it-stopped = Why it stopped
tick-all = Tick all
ticked = Ticked:
ticked-none = Tick the documents first.
ticked-own-category = Each in its own category
as-the-rule-says = The usual assignee
confirm = Confirm
confirmed-all = Documents confirmed: { $done }.
confirmed-some = Documents confirmed: { $done }. Left as they are, having no category or having changed meanwhile: { $skipped }.
confirmed-needs-person = The category is confirmed. Now choose the person.
skip = Skip
colleague-has-it-open = { $name } has this document open too.
choose-the-person = choose the person below
choose-person = Choose…
wrong-category = Wrong category?
type-to-find = Just start typing its name
nothing-found = No category has such a name.
other-person = Right category, other person
give-to-person = Or give it to a person, with no category
give = Give

## A document

open-file = Open
download = Download
page-of = Page { $page } of { $pages }
page-before = Previous page
page-after = Next page
page-text = The page’s text
page-recognised = Recognised with { $confidence } confidence
page-pending = This page is still being recognised.
page-blank = There is no text on this page.
page-cut = The rest is in the file.
sheet-being-read = The document is being read. It appears here in a moment.
sheet-none = This file cannot be shown. You can still download it.
decide = Review
correct = Check or correct
confirmed = confirmed
accept = Accept
accept-hint = Accepting tells the clerks that it came to the right person.
accepted = Accepted.
finish = Finish
finish-submit = Mark as done
finished = { $name } is done.
note = Note (optional)
reply = Reply
reply-file = Reply file (optional)
forward = Forward
forward-to = To whom
forwarded = { $name } went to { $person }.
not-mine = Not mine
not-mine-submit = Return to the clerks
returned = { $name } went back to the clerks.
reopen = Reopen
set-aside = Set aside
was-set-aside = { $name } is set aside. It stays in the register.
read-again = Read again
will-be-read-again = It will be read again.
undo-last = Undo my last action
undone = Undone.
undone-some = Undone, but for those that changed meanwhile: { $skipped }.
why-here = Why it is here
machine-guesses = docroute’s guesses, and the phrases behind them
weighty-words = Words that weighed most
follows-correction = It follows a document that a person corrected
by-rules = Rules { $version }
by-model = model { $version }
by-threshold = automatic from { $confidence }
history = History
arrived = Arrived as { $name }
arrived-again = Arrived again as { $name }
arrived-longer = The rest of { $name } arrived

## Splitting and joining

cancel = Cancel
split = Split
split-title = Split { $name }
split-lead = Tick each page on which a new document starts. The original is kept, set aside.
split-starts-here = Page { $page } starts a document
was-split = Split into { $count } documents.
join = Join
join-title = Join into one document
join-lead = Put the files in order. The originals are kept, set aside.
join-earlier = Move earlier
join-later = Move later
join-unfit = Only PDFs and pictures can be joined, and { $name } is neither.
was-joined = Joined as { $number }.

## Arrivals

arrivals = Arrivals
arrivals-all = All
arrivals-duplicate = Duplicates
arrivals-refused = Refused
arrivals-all-lead = Every file that came in, newest first. Tick loose pages to join them.
arrivals-duplicate-lead = The very same file came before, so it made no new task. Make one if it is needed.
arrivals-refused-lead = These were not taken, and are still with their sender. Each says why.
arrivals-all-empty = Drop a file above, or into an inbox folder.
arrivals-duplicate-empty = No file has come twice.
arrivals-refused-empty = Every file was taken.
upload-drop = Drop files here, or click to choose them
upload-busy = Uploading…
upload-hint = PDF, Word, scans and photos, up to { $most } MB at once
upload-no-file = The upload holds no file.
upload-one-reply = A reply is one file.
uploaded = Files uploaded: { $count }.
uploaded-with-duplicates = Files uploaded: { $count }. Duplicates among them: { $known }.
file = File
what-became = What became of it
duplicate = Duplicate
same-as = The same as
refused = Refused
force = Make a new task
forced = It is now a task of its own, { $number }.

## The register

register = Register
register-lead = Every incoming document, under its number for the year.
register-own-lead = Your documents in the incoming register.
register-export = Export for Excel
register-empty = Documents appear here as they arrive.
register-no-match = No document passes these filters.
register-too-long = A sheet holds up to { $most } documents. Export a shorter period.
number = Number
received = Received
received-from = Received from
received-until = Until
any = Any
only-open = Open
only-overdue = Overdue
only-unreadable = Unreadable
filter-apply = Filter
filter-clear = Clear

## The dashboard

dashboard = Dashboard
dashboard-lead = What came in, where it went, and what is stuck.
last-days = { $days } days
tile-waiting = Still waiting: { $count }
tile-automatic = Routed automatically
tile-provisional = Provisionally: { $share }
tile-precision = Measured precision
tile-spot-checks = Spot checks in 30 days: { $count }. Target: { $target }
tile-corrected = Corrected afterwards: { $corrected } of { $count }
tile-open = Open in all queues: { $count }
way-automatic = Automatic
way-provisional = Provisional
way-person = By a person
way-waiting = Waiting
by-day = By day
by-category = By category
by-person = By person
all-others = All others
nothing-routed = Nothing was routed in this period.
sources = Sources
source-last = last file { $time }
source-quiet = no recent files
source-well = Working
source-failing = Has a problem

## People

people = People
people-lead = Who has a queue, and what each may do.
people-clerk-lead = Open a person to enter an absence for them.
role = Role
roles-hint = A member sees only their own documents. A clerk sees and routes all. An admin also manages people and rules.
open-documents = Queue
open-count = { $count } open
overdue-count = { $count } overdue
away-with = Away; { $deputy } stands in
no-password = no password
add-person = Add a person
add = Add
details = Details
email = E-mail
email-hint = A digest goes here on each day that work waits. Leave it empty for none.
email-unused = For the daily digest, once an admin sets up mail.
language = Language
language-of-browser = As the browser
make-link = Make a sign-in link
link-title = A sign-in link for { $name }
link-hint = Send it to them. It works once, within { $days } days, and lets them choose a password.
copy = Copy
copied = Copied
remove-person = Remove this person
remove-hint = They can no longer sign in. Their name stays in each document’s history.
remove-question = Remove { $name }?
successor = Their open documents go to
remove = Remove
removed = { $login } is removed. Open documents handed over: { $count }.
absences = Absences
absences-hint = On these days a deputy gets new and open documents. What the deputy has not accepted comes back afterwards.
first-day = First day
last-day = Last day
deputy = Deputy
absence-end = End now
absence-over = The absence is taken back.
credentials = Sessions and API tokens
credentials-none = Not signed in anywhere.
session = Session
this-session = This one
token = API token
token-label = What will a new token be for?
token-make = Make a token
token-hint = Copy it now: it is shown only once. It acts as you until you revoke it.
revoke = Revoke
revoked = Revoked.
password-old = Present password
password-new = New password
password-set = Set the password
password-changed = The password is set, and your other sessions are ended.
