# Model-written translation.

## Words that many pages share

skip-to-content = Asosiy qismga oʻtish
account = Mening hisobim
sign-out = Chiqish
no-password-yet = Sizda hali parol yoʻq.
choose-password = Parol oʻrnatish
undo = Bekor qilish
close = Yopish
save = Saqlash
saved = Saqlandi.
first-page = Boshiga
next-page = Keyingisi
document = Hujjat
category = Toifa
no-category = Toifasiz
assignee = Ijrochi
state = Holati
source = Manba
source-upload = yuklash
due = Muddat
due-on = muddati { $date }
due-was = MUDDATI OʻTGAN: { $date }
due-today = Bugun
days-late = { $days } kun kechikdi
away = ishda emas
the-clerks = devonxona
size-kb = { $size } KB
size-mb = { $size } MB
role-member = Xodim
role-clerk = Ish yurituvchi
role-admin = Administrator
state-received = Oʻqilmoqda
state-review = Koʻrib chiqishda
state-assigned = Biriktirilgan
state-accepted = Ijroda
state-done = Bajarilgan
state-set-aside = Chetga olingan
state-deleted = { $date } kuni oʻchirilgan ({ $by })
routed-provisional = dastlabki

## Why a document is in review

reason-no-text = Unda matn yoʻq.
reason-nothing-found = Unda biror toifaga ishora qiluvchi narsa yoʻq.
reason-poorly-read = Matn yaxshi oʻqilmadi.
reason-unfamiliar = U tasdiqlangan hujjatlarga oʻxshamaydi.
reason-unsure = Eng yaxshi taxmin yetarlicha ishonchli emas.
reason-unmeasured = Hech bir qoida aniq mos kelmadi, tasdiqlangan oʻxshash hujjatlar esa juda kam.
reason-disagreement = Qoidalar va tasdiqlangan hujjatlar bir-biriga zid.
reason-corrected = Shunga oʻxshash hujjat tuzatilgan edi.
reason-retired-category = U bekor qilingan toifaga oʻxshaydi.
reason-category-always-reviewed = Bu toifa doim tekshiriladi.
reason-office-always-reviews = Har bir hujjat tekshiriladi.
reason-spot-check = Tanlab tekshirish: aniqlikni oʻlchash uchun ayrim ishonchli qarorlar tekshiriladi.
reason-no-rule-file = Toifaning qoidasi yoʻq, shuning uchun ijrochini devonxona tanlaydi.
reason-no-assignee = Qoidada ijrochi koʻrsatilmagan, uni devonxona tanlaydi.
reason-missing-assignee = Qoidada { $logins } koʻrsatilgan, ammo bunday xodim yoʻq. Boshqasini tanlang yoki administratordan uni qoʻshishni soʻrang.
reason-failed = Faylni oʻqib boʻlmadi. Qayta oʻqiting yoki yuboruvchidan qayta soʻrang ({ $cause }).
reason-returned = Devonxonaga qaytarildi.
reason-returned-with-note = Devonxonaga qaytarildi: «{ $note }»
reason-assignee-removed = Ijrochi ({ $name }) oʻchirilgan.
unreadable-empty = Fayl boʻsh. Uni yuboruvchidan qayta soʻrang.
unreadable-needs-password = Fayl parol bilan himoyalangan. Yuboruvchidan parolsiz nusxasini soʻrang.
unreadable-cut-short = Fayl toʻliq emas. Uni yuboruvchidan qayta soʻrang.
unreadable-damaged = { $format } fayli buzilgan. Uni yuboruvchidan qayta soʻrang.
unreadable-unsupported = Bunday fayllar oʻqilmaydi ({ $what }). Hujjatni PDF yoki DOCX shaklida soʻrang.
unreadable-no-pages = { $format } faylida koʻrsatish, ajratish yoki birlashtirish uchun sahifalar yoʻq.
unreadable-no-such-page = Faylda { $page }-sahifa yoʻq.
unreadable-past-bytes = Fayl juda katta. Uni qismlarga boʻlib yuborishni soʻrang.
unreadable-past-pages = Faylda sahifalar juda koʻp. Uni qismlarga boʻlib yuborishni soʻrang.
unreadable-past-pixels = Tasvir juda katta. Pastroq aniqlikda skanerlang.
unreadable-past-unpacked = Fayl ochilganda juda katta. Uni qismlarga boʻlib yuborishni soʻrang.
unreadable-past-text = Faylda matn juda koʻp. Uni qismlarga boʻlib yuborishni soʻrang.

## History

event-routed-automatic = Avtomatik yoʻnaltirildi: { $place }
event-routed-provisional = Dastlabki tarzda yoʻnaltirildi: { $place }
event-routed-person = Yoʻnaltirildi: { $place }
event-sent-to-review = Koʻrib chiqishga yuborildi. { $reason }
event-confirmed = Toifa tasdiqlandi: { $category }
event-moved-correction = Tuzatildi: { $place }
event-moved-forward = Uzatildi: { $place }
event-moved-return = Devonxonaga qaytarildi
event-moved-absence = Oʻrinbosarga berildi: { $place }
event-moved-absence-over = Xodim qaytgach, oʻziga berildi: { $place }
event-moved-removal = Oʻchirilgan xodimdan olindi: { $place }
event-moved-set-aside = Ijrodan olindi
event-moved-undo = Oxirgi amal bekor qilindi: { $place }
event-accepted = Ijroga qabul qilindi
event-done = Bajarildi
event-set-aside = Chetga olindi
event-replaced = Chetga olindi, oʻrniga
event-made-from = Quyidagidan yaratildi
event-read-again = Qayta oʻqishga yuborildi
event-forced = Takror boʻlsa-da, alohida vazifa qilindi

## The daily digest

digest-subject = { $date } holatiga hujjatlaringiz
digest-greeting = Assalomu alaykum, { $name }!
digest-open = Navbatingizdagi hujjatlar: { $count }
digest-review = Koʻrib chiqishni kutmoqda: { $count }
digest-overdue = Barcha ijrochilarda muddati oʻtgan: { $count }
digest-footer = Bu xatlarni olmaslik uchun manzilingizni oʻchiring:

## Errors

problem-not-found = Bu yerda hech narsa yoʻq
problem-forbidden = Ruxsat yoʻq
problem-other = Amal bajarilmadi
problem-home = Bosh sahifaga
error-signed-out = Avval tizimga kiring yoki amaldagi tokenni yuboring.
error-foreign-origin = Soʻrov shu sayt sahifasidan kelmadi, shuning uchun hech narsa oʻzgarmadi.
error-not-found = Bunday sahifa yoki yozuv yoʻq.
error-refused = { $why }
error-too-large = Bir martada { $most } MB gacha yuklash mumkin. Qismlarga boʻlib yuboring.
error-malformed = Soʻrov tushunilmadi: { $cause }
error-internal = Serverda xatolik yuz berdi. Sababi jurnalga yozildi.
error-unavailable = Maʼlumotlar bazasi yoki fayl ombori ishlamayapti. Birozdan soʻng urinib koʻring.
error-original-lost = Saqlangan fayl yoʻqolgan yoki buzilgan. Administratordan uni zaxiradan tiklashni soʻrang.
error-no-document = Bunday hujjat yoʻq yoki u sizga ochiq emas.
error-needs-role = Rolingiz bunga ruxsat bermaydi.
error-not-yours = Sizda bu hujjatning faqat nusxasi bor.
error-changed-meanwhile = Bu orada hujjatni { $by } oʻzgartirdi, shuning uchun amal bajarilmadi. Uni qayta koʻrib chiqing.
error-still-being-read = Hujjat hali oʻqilmoqda. Birozdan soʻng urinib koʻring.
error-not-in-queue = Hujjat hozir hech kimning navbatida emas.
error-closed = Hujjat allaqachon yopilgan.
error-nothing-to-undo = Bu hujjatda bekor qiladigan amalingiz yoʻq.
error-not-duplicate = Bu kelgan fayl takror emas yoki allaqachon alohida vazifa boʻlgan.
error-login-taken = «{ $login }» logini band.
error-last-admin = Bu yagona administrator. Avval boshqasini tayinlang.
error-overlapping-absence = Sanalar boshqa davr bilan ustma-ust tushadi. Avval uni bekor qiling.
error-nothing-to-confirm = Toifa yoki ijrochini tanlang.
error-no-category = «{ $name }» toifasi yoʻq.
error-no-person = «{ $login }» degan xodim yoʻq.
error-note-too-long = Izoh { $most } belgidan oshmasligi kerak.
error-too-many = Bir martada { $most } tagacha hujjat olish mumkin.
error-bad-login = Login 64 tagacha harf, raqam, nuqta, chiziqcha, pastki chiziq va @ dan iborat boʻladi.
error-bad-email = «{ $email }» elektron pochta manzili emas.
error-same-person = { $login } dan boshqa xodimni tanlang.
error-bad-dates = Davr bugundan va oʻz boshlanishidan oldin tugamasligi kerak.
error-bad-password = Parol { $least } tadan { $most } tagacha belgidan iborat boʻlishi kerak.
error-wrong-password = Login yoki parol notoʻgʻri.
error-throttled = Urinishlar juda koʻp. { $minutes } daqiqadan soʻng qayta urining.
error-spent-link = Havola ishlatilgan yoki eskirgan. Administratordan yangisini soʻrang yoki «docroute people link LOGIN» buyrugʻini bajaring.
error-bad-split = Birinchisidan keyin yangi hujjat boshlanadigan har bir sahifani belgilang.
error-nothing-to-join = Birlashtirish uchun kamida ikkita hujjatni belgilang.
error-unreadable = { $why }
