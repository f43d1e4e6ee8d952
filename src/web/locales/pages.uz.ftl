# Model-written translation.

## Signing in

sign-in = Kirish
login = Login
password = Parol
password-hint = Kamida { $least } ta belgi.
full-name = Ism-familiya
forgot-password = Parolingiz yoʻqmi yoki unutdingizmi? Administratordan kirish havolasini soʻrang.
set-up = docrouteʼga xush kelibsiz
set-up-lead = Birinchi administrator hisobini yarating. Qolganlarni keyin qoʻshasiz.
set-up-submit = Hisob yaratish

## My queue

queue = Navbatim
queue-open = Ijro uchun
queue-copies = Nusxalar
queue-done = Bajarilganlar
queue-open-lead = Hujjatlaringiz, muddati yaqinlari yuqorida.
queue-copies-lead = Maʼlumot uchun: ijrochisi boshqa xodim.
queue-done-lead = Siz bajargan hujjatlar, yangilari yuqorida.
queue-empty = Bu yer boʻsh
queue-open-empty = Hammasi bajarilgan. Yangi hujjatlar shu yerda paydo boʻladi.
queue-copies-empty = Qoida sizga hujjat nusxasini yuborsa, u shu yerda koʻrinadi.
queue-done-empty = Siz bajargan hujjatlar shu yerda saqlanadi.
plan-absence = Oʻrinbosar tayinlash
you-are-away = Siz ishda emas deb belgilangansiz. Hujjatlaringizni { $deputy } oladi.
as-deputy = oʻrinbosar sifatida
