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

## Review

review = Koʻrib chiqish
review-start = Birma-bir koʻrish
review-waiting = Kutmoqda
review-provisional = Dastlabki
review-automatic = Avtomatik
review-unreadable = Oʻqilmagan
review-overdue = Muddati oʻtgan
review-waiting-lead = docroute bu hujjatlarda ikkilanmoqda. U har bir javobdan oʻrganadi.
review-provisional-lead = Faqat qoidaga mosligi uchun yuborilgan. Ularni hali hech kim tekshirmagan.
review-automatic-lead = Oʻlchangan ishonch bilan yuborilgan, yangilari yuqorida. Tekshirish shart emas.
review-unreadable-lead = Yuboruvchidan boshqa nusxa soʻrab, bunisini chetga oling yoki shu holicha xodimga bering.
review-overdue-lead = Muddati oʻtgan, eng eskilari yuqorida. Ijrochiga eslating yoki hujjatni boshqaga bering.
review-waiting-empty = Koʻrib chiqiladigan hujjat yoʻq. docroute ikkilangan hujjatlar shu yerda paydo boʻladi.
review-provisional-empty = Tekshirilmagan dastlabki yoʻnaltirish yoʻq.
review-automatic-empty = Tekshirilmagan avtomatik yoʻnaltirish yoʻq. Ular yetarlicha hujjat tasdiqlangach boshlanadi.
review-unreadable-empty = Koʻrib chiqishda oʻqilmagan fayl yoʻq.
review-overdue-empty = Hech kimda muddati oʻtgan ish yoʻq.
review-some-overdue = Ayrim hujjatlarning muddati oʻtgan.
review-see-overdue = Koʻrish
best-guess = Eng yaxshi taxmin
why-it-stopped = Nega toʻxtadi
tick-all = Hammasini belgilash
ticked = Belgilandi:
ticked-none = Avval hujjatlarni belgilang.
ticked-own-category = Har biri oʻz toifasida
as-the-rule-says = Odatdagi ijrochi
confirm = Tasdiqlash
confirmed-all = Tasdiqlangan hujjatlar: { $done }.
confirmed-some = Tasdiqlangan hujjatlar: { $done }. Oʻtkazib yuborildi (toifasi yoʻq yoki oʻzgargan): { $skipped }.
confirmed-needs-person = Toifa tasdiqlandi. Endi ijrochini tanlang.
skip = Oʻtkazish
standing-automatic = Avtomatik yoʻnaltirilgan, ijrochi — { $person }.
standing-provisional = Dastlabki tarzda yoʻnaltirilgan, ijrochi — { $person }.
standing-person = Qoʻlda yoʻnaltirilgan, ijrochi — { $person }.
colleague-has-it-open = Bu hujjatni { $name } ham ochgan.
choose-the-person = ijrochini quyida tanlang
choose-person = Tanlang…
wrong-category = Toifa notoʻgʻrimi?
type-to-find = Nomini yozishni boshlang
nothing-found = Bunday nomli toifa yoʻq.
other-person = Toifa toʻgʻri, ijrochi boshqa
give-to-person = Yoki toifasiz xodimga bering
give = Berish

## A document

open-file = Ochish
download = Yuklab olish
page-of = { $page }-sahifa, jami { $pages }
page-before = Oldingi sahifa
page-after = Keyingi sahifa
page-text = Sahifa matni
page-recognised = { $confidence } ishonch bilan tanildi
page-pending = Bu sahifa hali tanilmoqda.
page-blank = Bu sahifada matn yoʻq.
page-cut = Davomi faylda.
sheet-being-read = Hujjat oʻqilmoqda, birozdan soʻng shu yerda koʻrinadi.
sheet-none = Bu faylni koʻrsatib boʻlmaydi, ammo yuklab olish mumkin.
decide = Koʻrib chiqish
correct = Tekshirish yoki tuzatish
confirmed = tasdiqlangan
accept = Qabul qilish
accept-hint = Qabul qilsangiz, hujjat toʻgʻri kelganini tasdiqlaysiz.
accepted = Ijroga qabul qilindi.
finish = Yakunlash
finish-submit = Bajarildi deb belgilash
finished = { $name }: bajarildi.
note = Izoh (ixtiyoriy)
reply = Javob
reply-file = Javob fayli (ixtiyoriy)
forward = Hamkasbga uzatish
forward-to = Kimga
forwarded = { $name }: uzatildi, ijrochi — { $person }.
not-mine = Meniki emas
not-mine-submit = Devonxonaga qaytarish
returned = { $name }: devonxonaga qaytarildi.
reopen = Qayta ochish
set-aside = Chetga olish
was-set-aside = { $name }: chetga olindi, jurnalda qoladi.
read-again = Qayta oʻqish
erase = Butunlay oʻchirish
erase-question = { $name } matni va tarixi bilan oʻchirilsinmi? Faqat raqami qoladi. Buni qaytarib boʻlmaydi.
erased = { $number } oʻchirildi.
erased-but-shared = { $number } oʻchirildi. Fayli qoladi, chunki boshqa hujjatda ham shu fayl bor.
will-be-read-again = Hujjat qayta oʻqiladi.
undo-last = Oxirgi amalimni bekor qilish
undone = Bekor qilindi.
undone-some = Bekor qilindi, bu orada oʻzgarganlaridan tashqari: { $skipped }.
why-here = Nega shu yerda
machine-guesses = docroute taxminlari va topilgan iboralar
weighty-words = Eng salmoqli soʻzlar
follows-correction = Inson tuzatgan hujjat namunasida
by-rules = Qoidalar { $version }
by-model = model { $version }
by-threshold = { $confidence } dan boshlab avtomatik
history = Tarix
arrived = { $name } nomi bilan keldi
arrived-again = { $name } nomi bilan takror keldi
arrived-longer = { $name } faylining davomi keldi

## Splitting and joining

cancel = Bekor qilish
split = Ajratish
split-title = Ajratish: { $name }
split-lead = Yangi hujjat boshlanadigan sahifalarni belgilang. Asl nusxa chetga olinib, saqlanadi.
split-starts-here = Hujjat boshi: { $page }-sahifa
was-split = { $count } ta hujjatga ajratildi.
join = Birlashtirish
join-title = Bitta hujjatga birlashtirish
join-lead = Fayllarni tartibga soling. Asl nusxalar chetga olinib, saqlanadi.
join-earlier = Oldinga
join-later = Keyinga
join-unfit = Faqat PDF va rasmlarni birlashtirish mumkin, { $name } esa bunday emas.
was-joined = { $number } raqami bilan birlashtirildi.

## Arrivals

arrivals = Kelgan fayllar
arrivals-all = Hammasi
arrivals-duplicate = Takrorlar
arrivals-refused = Qabul qilinmagan
arrivals-all-lead = Kelgan barcha fayllar, yangilari yuqorida. Alohida sahifalarni birlashtirish uchun belgilang.
arrivals-duplicate-lead = Aynan shu fayl avval kelgan, shuning uchun yangi vazifa ochilmadi. Kerak boʻlsa, oching.
arrivals-refused-lead = Bu fayllar qabul qilinmadi va yuboruvchida qoldi. Sababi koʻrsatilgan.
arrivals-all-empty = Faylni yuqoriga tashlang yoki kiruvchi jildga qoʻying.
arrivals-duplicate-empty = Hech bir fayl ikki marta kelmagan.
arrivals-refused-empty = Barcha fayllar qabul qilingan.
upload-drop = Fayllarni shu yerga tashlang yoki tanlash uchun bosing
upload-busy = Yuklanmoqda…
upload-hint = PDF, Word, skan va suratlar, bir martada { $most } MB gacha
upload-no-file = Yuklamada birorta fayl yoʻq.
upload-one-reply = Javob bitta fayldan iborat boʻladi.
uploaded = Yuklangan fayllar: { $count }.
uploaded-with-duplicates = Yuklangan fayllar: { $count }. Ulardan takrorlari: { $known }.
file = Fayl
what-became = Natija
duplicate = Takror
same-as = Aynan shu:
refused = Qabul qilinmadi
force = Yangi vazifa ochish
forced = Endi bu alohida vazifa, { $number }.

## The register

register = Jurnal
register-lead = Barcha kiruvchi hujjatlar yillik raqami bilan.
register-own-lead = Kiruvchi hujjatlar jurnalidagi hujjatlaringiz.
register-export = Excelga chiqarish
register-empty = Hujjatlar kelishi bilan shu yerda paydo boʻladi.
register-no-match = Bu shartlarga mos hujjat yoʻq.
register-too-long = Bir varaqqa { $most } tagacha hujjat sigʻadi. Qisqaroq davrni tanlang.
number = Raqam
received = Kelgan
received-from = Qaysi kundan
received-until = Qaysi kungacha
any = Hammasi
only-open = Ochiq
only-overdue = Kechikkan
only-unreadable = Oʻqilmagan
filter-apply = Koʻrsatish
filter-clear = Tozalash

## The dashboard

dashboard = Koʻrsatkichlar
dashboard-lead = Nima keldi, qayerga ketdi va nima turib qoldi.
last-days = { $days } kun
tile-waiting = Hali kutmoqda: { $count }
tile-automatic = Avtomatik yoʻnaltirilgan
tile-provisional = Dastlabki tarzda: { $share }
tile-precision = Oʻlchangan aniqlik
tile-spot-checks = Maqsad — { $target }. 30 kunda tanlab tekshirildi: { $count }
tile-corrected = Keyin tuzatildi: { $count } tadan { $corrected } tasi
tile-open = Barcha navbatlarda ochiq: { $count }
way-automatic = Avtomatik
way-provisional = Dastlabki
way-person = Qoʻlda
way-waiting = Kutmoqda
by-day = Kunlar boʻyicha
by-category = Toifalar boʻyicha
by-person = Ijrochilar boʻyicha
all-others = Qolganlari
nothing-routed = Bu davrda hech narsa yoʻnaltirilmagan.
sources = Manbalar
source-last = oxirgi fayl { $time }
source-quiet = yaqinda fayl kelmagan
source-well = Ishlayapti
source-failing = Muammo bor

## People

people = Xodimlar
people-lead = Kimning navbati bor va kimga nima ruxsat etilgan.
people-clerk-lead = Oʻrinbosar tayinlash uchun xodimni oching.
role = Rol
roles-hint = Xodim faqat oʻz hujjatlarini koʻradi. Ish yurituvchi hammasini koʻradi va yoʻnaltiradi. Administrator xodimlar va qoidalarni ham boshqaradi.
open-documents = Navbat
open-count = { $count } ta ochiq
overdue-count = { $count } ta kechikkan
away-with = Oʻrnida { $deputy }
no-password = paroli yoʻq
add-person = Xodim qoʻshish
add = Qoʻshish
details = Maʼlumotlar
email = Elektron pochta
email-hint = Ish boʻlsa, bu manzilga kuniga bir marta xat keladi. Kerak boʻlmasa, boʻsh qoldiring.
email-unused = Administrator pochtani sozlagach, kunlik xat uchun.
language = Til
language-of-browser = Brauzerdagidek
make-link = Kirish havolasini yaratish
link-title = Kirish havolasi: { $name }
link-hint = Uni xodimga yuboring. U { $days } kun ichida bir marta ishlaydi va parol oʻrnatishga imkon beradi.
copy = Nusxalash
copied = Nusxalandi
remove-person = Xodimni oʻchirish
remove-hint = U boshqa kira olmaydi. Ismi hujjatlar tarixida qoladi.
remove-question = { $name } oʻchirilsinmi?
successor = Ochiq hujjatlarini oladi
successor-none = Devonxona, koʻrib chiqish uchun
remove = Oʻchirish
removed = { $login } oʻchirildi. Topshirilgan ochiq hujjatlar: { $count }.
absences = Ishda boʻlmaslik
absences-hint = Bu kunlarda yangi va ochiq hujjatlarni oʻrinbosar oladi. U qabul qilmaganlari keyin qaytadi.
first-day = Birinchi kun
last-day = Oxirgi kun
deputy = Oʻrinbosar
absence-end = Hozir tugatish
absence-over = Davr bekor qilindi.
credentials = Seanslar va API tokenlari
credentials-none = Hech qayerda kirilmagan.
session = Seans
this-session = Joriy
token = API tokeni
token-label = Yangi token nima uchun kerak?
token-make = Token yaratish
token-hint = Uni hozir nusxalang: u faqat bir marta koʻrsatiladi. Bekor qilmaguningizcha sizning nomingizdan ishlaydi.
revoke = Bekor qilish
revoked = Bekor qilindi.
password-old = Joriy parol
password-new = Yangi parol
password-set = Parolni oʻrnatish
password-changed = Parol oʻrnatildi, boshqa seanslaringiz tugatildi.
