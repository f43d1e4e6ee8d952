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
