## Categories

workbench-rules = Qoidalar
workbench-categories = Toifalar
workbench-categories-lead = Har bir toifada unga ishora qiluvchi iboralar va hujjatlarini oladigan ijrochi koʻrsatiladi.
workbench-new = Yangi toifa
workbench-new-name = Yangi toifa nomi
workbench-no-categories = Hali toifalar yoʻq
workbench-no-categories-hint = Yuqorida nom kiriting, jadval yuklang yoki oʻxshash hujjatlar guruhidan toifa tuzing.
workbench-phrases = Iboralar
workbench-phrase-count = { $count } ta ibora
workbench-fault-count = { $count } ta kamchilik
workbench-clerk-picks = Ish yurituvchi tanlaydi
workbench-retired = Ishlatilmaydi
workbench-not-in-force = Qoidalar papkasi amalda emas. Hujjatlar { $version }-versiya boʻyicha taqsimlanmoqda.
workbench-reset-folder = Papkaga { $version }-versiyani qaytarish
workbench-more = va yana { $count } ta

## The editor

workbench-editor-lead = Fayl yozish davomida tekshiriladi. Saqlamaguningizcha hech narsa oʻzgarmaydi.
workbench-file = Fayl: guruh/kod.toml
workbench-save = Saqlash va qoʻllash
workbench-cancel = Bekor qilish
workbench-line = { $line }-qator
workbench-no-faults = Xato yoʻq.
workbench-mend-first = Avval xatolarni tuzating.
workbench-no-answer = Server javob bermadi yoki seans tugagan. Boshqa varaqda qayta kiring, matningiz shu yerda qoladi.
workbench-published = Qoidalarning { $version }-versiyasi amalda.
workbench-saved-not-published = Saqlandi, ammo boshqa fayllardagi xatolar tuzatilgach kuchga kiradi.
workbench-not-saved = Saqlanmadi.
workbench-changed-meanwhile = { $file } bu orada oʻzgargan, shuning uchun hech narsa saqlanmadi.
workbench-file-exists = { $file } allaqachon mavjud, shuning uchun hech narsa saqlanmadi.
workbench-conflict-hint = Matningiz − belgili qatorlarni oʻchiradi va + belgililarini qoʻshadi. Qolishi kerak boʻlganlarini koʻchirib oling.
workbench-replace = Koʻrib chiqdim: fayl mening matnim bilan almashtirilsin
workbench-bad-path = Faylni minutes.toml yoki department/minutes.toml kabi nomlang: harflar, raqamlar va chiziqchalar.
workbench-uneditable = { $file } faylida xato bor. Avval uni muharrirda tuzating.
workbench-emptied = Birorta ham qoida fayli qolmaydi. Toifani toʻxtatish uchun uning fayliga retired = true deb yozing.
workbench-stale = Boshqa kompyuterdan yangiroq qoidalar eʼlon qilingan. Tahrirdan oldin ularni «Toifalar» boʻlimida papkaga qaytaring.
workbench-cannot-write = Oʻzgarishni yozib boʻlmadi: { $cause }
workbench-too-large = Fayl juda katta: chegara { $most } MB.
workbench-keys = Qoida fayliga nima yozish mumkin
workbench-key-name = Odamlar koʻradigan nom: bitta yoki har bir til uchun alohida.
workbench-key-assignee = Hujjat kimning navbatiga tushadi. Roʻyxatdan eng kam band kishi tanlanadi.
workbench-key-assignee-by-source = Shu manbadan kelgan hujjatlar uchun boshqa ijrochi.
workbench-key-copy-to = Kim nusxa oladi.
workbench-key-due-days = Kelgan kundan muddatgacha boʻlgan kunlar.
workbench-key-always-review = Bu toifadagi har bir hujjatni ish yurituvchi koʻradi.
workbench-key-retired = Bu yerga boshqa hech narsa yoʻnaltirilmaydi.
workbench-key-formerly = Nomi oʻzgargan yoki birlashtirilgan toifaning avvalgi kodlari.
workbench-key-exclude = Bulardan biri uchrasa, toifa ball olmaydi.
workbench-key-phrases = Fayl oxirida. Aniq belgiga 40, odatiy iboraga 20, ishoraga 10 bering.

## A sample, and the replay

workbench-sample = Hujjatda sinab koʻrish
workbench-sample-hint = Matnini joylang yoki quyida fayl tanlang. U saqlanmaydi.
workbench-would-go = Hujjat «{ $category }» sifatida yoʻnaltiriladi.
workbench-would-wait = Hujjat koʻrib chiqishga tushadi.
workbench-best-guess = Eng yaxshi taxmin: { $category }.
workbench-score = { $score } ball
workbench-excluded-by = «{ $phrase }» sababli istisno
workbench-no-own-phrase = Unda bu fayldagi iboralar yoʻq.
workbench-replay = Tasdiqlangan hujjatlarga taʼsiri
workbench-run-replay = Tekshirish
workbench-replay-hint = Saqlashdan oldin tahrir nimani tuzatishi va nimani buzishini koʻring.
workbench-fixes-breaks = { $fixes } tasini tuzatadi, { $breaks } tasini buzadi.
workbench-replayed = Faqat qoidalar boʻyicha { $count } ta hujjat tekshirildi.
workbench-tally-right = Taxmin toʻgʻri
workbench-tally-routed = Aniq moslik boʻyicha yoʻnaltiriladi
workbench-tally-misrouted = Shundan notoʻgʻri
workbench-fixes = tuzatadi
workbench-breaks = buzadi
workbench-misroutes = notoʻgʻri yoʻnaltiradi
workbench-confirmed-as = «{ $category }» deb tasdiqlangan

## Single phrases

workbench-report = Hisobot
workbench-report-lead = Har bir ibora tasdiqlangan hujjatlarda qanday ishlayotgani.
workbench-suggestions = Takliflar
workbench-suggestions-lead = Tasdiqlangan hujjatlarda bor, qoidalarda esa yoʻq iboralar. Maʼqullarini qabul qiling.
workbench-no-examples = Hali tasdiqlangan hujjatlar yoʻq
workbench-no-examples-hint = Buning uchun tasdiqlangan hujjatlar kerak. Bir nechtasini tasdiqlang yoki arxivni import qiling.
workbench-no-suggestions = Qoʻshadigan narsa yoʻq
workbench-no-suggestions-hint = Hozirgacha tasdiqlangan hujjatlarda yangi iboralar foyda bermaydi.
workbench-example-count = tasdiqlangan: { $count }
workbench-misleading-count = chalgʻitadi: { $count }
workbench-silent-count = uchramaydi: { $count }
workbench-phrase = Ibora
workbench-weight = Vazn
workbench-hits = Uchragan
workbench-precision = Aniqlik
workbench-own = Shu toifada
workbench-others = Boshqalarida
workbench-misleads = chalgʻitadi
workbench-never-fires = uchramaydi
workbench-also-in = bunda ham bor: { $category }
workbench-accept = Qabul qilish
workbench-remove = Oʻchirish
workbench-removed = Oʻchirildi
workbench-weighs = Amalda, vazni { $weight }

## The spreadsheet

workbench-sheet = Jadval
workbench-sheet-lead = Iboralarni Excelda yuriting: har qatorda toifa, ibora va vazn.
workbench-import = Yuklash
workbench-import-hint = XLSX yoki CSV. Oʻzgarishlar saqlashdan oldin koʻrsatiladi.
workbench-prune = Jadvaldagi toifalardan unda yoʻq iboralar oʻchirilsin
workbench-preview = Oʻzgarishlarni koʻrsatish
workbench-export = Yuklab olish
workbench-export-hint = Amaldagi barcha iboralar: tahrirlab, qayta yuklash mumkin.
workbench-changes = Oʻzgarishlar
workbench-no-changes = Qoidalar jadval bilan allaqachon bir xil.
workbench-import-counts = Iboralar: { $added } ta qoʻshiladi, { $changed } tasining vazni oʻzgaradi, { $removed } ta oʻchiriladi
workbench-new-files = Yangi toifalar, hozircha ijrochisiz: { $files }
workbench-unlisted = Jadvalda yoʻq, ammo saqlanib qoladigan iboralar: { $count }.
workbench-passed-over = «{ $name }» varagʻi oʻtkazib yuborildi: unda «ibora» va «vazn» sarlavhalari yoʻq.
workbench-not-imported = Hech narsa yuklanmadi
workbench-sheet-old-or-locked = Bu eski Excel fayli yoki parol qoʻyilgan. Uni parolsiz .xlsx qilib saqlang.
workbench-sheet-not-workbook = Faylni Excel kitobi sifatida oʻqib boʻlmadi. Uni .xlsx yoki .csv qilib saqlang.
workbench-sheet-not-utf8 = Bu Excel kitobi ham, UTF-8 matni ham emas. Uni .xlsx yoki CSV UTF-8 qilib saqlang.
workbench-sheet-no-table = Faylda iboralar jadvali yoʻq. Ularning ustiga «toifa», «ibora» va «vazn» sarlavhalarini qoʻying.
workbench-row = { $row }-qator
workbench-row-no-category = «{ $phrase }» iborasining toifasi yoʻq. Uni «toifa» ustuniga yozing.
workbench-row-no-phrase = Vazn bor, ibora yoʻq. Iborani yozing yoki qatorni oʻchiring.
workbench-row-lost-letters = Saqlashda «{ $text }» harflari yoʻqolgan. Faylni .xlsx yoki CSV UTF-8 qilib saqlang.
workbench-row-not-text = «{ $text }» ibora emas, sana yoki xato. Katakka matn formatini berib, qayta yozing.
workbench-row-two-weights = «{ $phrase }» iborasining { $row }-qatorda boshqa vazni bor. Bittasini qoldiring.
workbench-row-ambiguous = «{ $name }» bir nechta toifaning nomi. Bittasining kodini yozing.
workbench-row-misspelt = «{ $name }» toifasi yoʻq. { $meant } nazarda tutilgan boʻlsa, tuzating; aks holda avval yangi toifa yarating.

## Versions

workbench-versions = Versiyalar
workbench-versions-lead = Eʼlon qilingan har bir versiya saqlanadi va uni tiklash mumkin.
workbench-version-heading = Versiya
workbench-version = { $version }-versiya
workbench-author = Muallif
workbench-in-force = Amalda
workbench-restore = Shu versiyani tiklash
workbench-changed-then = U nimani oʻzgartirgan
workbench-restoring-would = Tiklansa nima oʻzgaradi

## Groups of look-alikes

workbench-groups = Oʻxshashlar
workbench-groups-lead = Koʻrib chiqilayotgan oʻxshash hujjatlar. Eng kam oʻxshashlari guruh boshida: ortiqchalaridan belgini olib, qolganini joylang.
workbench-only-oldest = Bu yerda eng eski { $count } ta hujjat. Qolganlari bular joylangach chiqadi.
workbench-no-groups = Oʻxshashlar yoʻq
workbench-no-groups-hint = Koʻrib chiqishda bir nechta oʻxshash hujjat boʻlsa, guruhlar paydo boʻladi.
workbench-alone = Hech bir guruhga kirmagan hujjatlar: { $count }
workbench-document-count = { $count } ta hujjat
workbench-tick-all = Butun guruhni belgilash
workbench-tick-some = Kamida bitta hujjatni belgilang.
workbench-choose = Tanlang…
workbench-choose-category = Guruh toifasini tanlang.
workbench-by-rule = Toifa qoidasi boʻyicha
workbench-file-group = Belgilanganlarni joylash
workbench-draft = Yangi toifa tuzish
workbench-filed = { $count } ta hujjat joylandi.
workbench-filed-unplaced = Ijrochi yoʻqligi uchun koʻrib chiqishda qoldi: { $count }.
workbench-filed-skipped = Bu orada oʻzgargani uchun tegilmadi: { $count }.

## Faults in rule files

workbench-fault-unreadable = Oʻqib boʻlmadi: { $cause }. Fayl borligini va docroute uni oʻqiy olishini tekshiring.
workbench-fault-not-a-folder = Bu papka emas. Qoida fayllari turgan papkani koʻrsating.
workbench-fault-not-a-file = Bu oddiy fayl emas. Uni qoidalar papkasidan olib tashlang.
workbench-fault-too-many-files = Qoida fayllari { $most } tadan oshmasligi kerak.
workbench-fault-not-utf8 = Fayl UTF-8 da emas. Uni shu kodlashda qayta saqlang.
workbench-fault-bad-file-name = Bu nom kod boʻla olmaydi. Harflar, raqamlar va chiziqchalardan foydalaning.
workbench-fault-saved-as-text = Muharrir nomga .txt qoʻshgan. Nom .toml bilan tugashi kerak.
workbench-fault-empty = Fayl boʻsh. Kamida name = "…" qatori kerak.
workbench-fault-duplicate = Bu ikki marta yozilgan. Bittasini qoldiring.
workbench-fault-line-endings = Qator oxirlari noodatiy. Faylni Windows yoki Unix qator oxirlari bilan saqlang.
workbench-fault-no-break-spaces = Qoʻshtirnoqlarni tekshiring va uzilmas boʻshliqlarni oddiysiga almashtiring.
workbench-fault-curly-quotes = Bosmaxona qoʻshtirnogʻi emas, toʻgʻri "qoʻshtirnoq" ishlating.
workbench-fault-form = Qator tushunarsiz. Kalit = qiymat shaklida, matn va iboralarni "qoʻshtirnoq" ichida yozing.
workbench-fault-misspelt-key = Nomaʼlum kalit: «{ $key }». Balki { $meant }?
workbench-fault-unknown-key = Nomaʼlum kalit: «{ $key }». Kalitlar: { $keys }.
workbench-fault-stray-phrase = «{ $phrase }» iborasi roʻyxatdan tashqarida. Uning ustiga [phrases] qatorini qoʻying.
workbench-fault-stray-key = { $key } [{ $table }] dan pastda turibdi va uning qismi deb oʻqiladi. Yuqoriga koʻchiring.
workbench-fault-bad-value = { $key } bunday qiymatni olmaydi. Namuna: { $example }
workbench-fault-bad-weight = «{ $phrase }» vazni 10 dan 40 gacha butun son boʻlishi kerak: 10 ishora, 40 aniq belgi.
workbench-fault-unquoted-phrase = «{ $phrase }» bilan boshlangan iborada nuqta bor, qoʻshtirnoq yoʻq. Uni "qoʻshtirnoq" ichiga oling.
workbench-fault-wordless-phrase = «{ $phrase }» iborasida harf ham, raqam ham yoʻq. Soʻz yozing yoki uni oʻchiring.
workbench-fault-long-phrase = Iborada { $most } tadan ortiq soʻz bor. Uni qisqaroqlariga boʻling.
workbench-fault-excluded-phrase = «{ $phrase }» exclude ichida ham bor, shuning uchun hech qachon hisoblanmaydi. Bittasini oʻchiring.
workbench-fault-repeated-id = { $id } kodi { $other } faylida ham bor. Fayllardan birining nomini oʻzgartiring.
workbench-fault-former-id-in-use = formerly ichidagi { $id } hali ham { $other } kodi. Uni roʻyxatdan oling yoki toifalarni birlashtirish uchun oʻsha faylni oʻchiring.
workbench-fault-former-id-claimed = { $id } bu yerda ham, { $other } faylida ham formerly ichida. Faqat bittasida qoldiring.
workbench-fault-unknown-person = «{ $login }» degan xodim yoʻq, shuning uchun hujjatlar koʻrib chiqishda qoladi. Loginni tuzating yoki xodimni qoʻshing.
workbench-fault-repeated-phrase = «{ $phrase }» { $line }-qatordagi «{ $other }» bilan bir xil soʻzlarga mos keladi. Bittasini qoldiring.
workbench-fault-shared-phrase = «{ $phrase }» { $other }:{ $line } da ham bor, shuning uchun bu toifalarni ajrata olmaydi. Faqat shu toifaga xos uzunroq ibora yozing.
workbench-fault-mixed-scripts = «{ $word }» soʻzida lotin va kirill harflari aralash (begona harflar: { $odd }). Uni bitta alifboda qayta yozing.
