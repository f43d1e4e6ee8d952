## Searching

search = Qidiruv
search-lead = Barcha hujjatlar matni boʻyicha, lotin va kirill yozuvida.
search-lead-member = Hujjatlaringiz va nusxalaringiz matni boʻyicha, lotin va kirill yozuvida.
search-placeholder = Soʻzlar, kirish raqami yoki fayl nomi
search-submit = Qidirish
search-filters = Filtrlar
search-group = Guruh
search-tips = Qanday qidiriladi
search-example-words = rektor buyrugʻi
search-tip-words = Shu soʻzlarning hammasi, istalgan shaklda, lotin yoki kirill yozuvida.
search-example-phrase = "ish rejasi"
search-tip-phrase = Shu soʻzlar ketma-ket.
search-example-prefix = imtihon*
search-tip-prefix = Shunday boshlanadigan istalgan soʻz.
search-example-without = reja -loyiha
search-tip-without = Birinchi soʻz bor, ikkinchisi yoʻq.
search-example-number = 2026-41
search-tip-number = Shu kirish raqamli hujjat. Fayl nomini yozsa ham boʻladi.

## Results

search-total = { $count } ta hujjat
search-best-first = Avval eng moslari
search-by-category = Toifalar boʻyicha
search-whole-group = Hammasini koʻrsatish
search-page = { $page }-bet
search-likely-copy = Takrorga oʻxshaydi
search-did-you-mean = Balki buni qidirgandirsiz:
search-partial = Hech bir hujjatda bu soʻzlarning hammasi yoʻq. Quyidagilarda ayrimlari bor.
search-nothing = Hech narsa topilmadi
search-nothing-hint = Boshqa soʻzlarni yoki soʻz boshini * bilan yozib koʻring.
search-nothing-filtered = Boshqa soʻzlarni yozib koʻring yoki filtrlarni tozalang.
search-rebuilding = Qidiruv indeksi qayta tuzilmoqda, shuning uchun ayrim hujjatlar hozircha topilmasligi mumkin.
search-no-word = Hujjatda bor kamida bitta soʻzni yozing.
search-too-long = Soʻrovda koʻpi bilan { $words } ta soʻz va { $characters } ta belgi boʻlishi mumkin.
search-short-prefix = “{ $prefix }” bilan boshlanadigan soʻzlar juda koʻp. * oldiga yana harf qoʻshing.
search-too-broad = Soʻrovda koʻp uchraydigan soʻzlar yoki qisqa soʻz boshlari juda koʻp. Ularni kamaytiring yoki toʻliqroq yozing.
search-not-in-group = “{ $group }” guruhida bunday toifa yoʻq.

## Beside a document

search-related = Kalit soʻzlar va oʻxshash hujjatlar
search-to-document = Hujjatni ochish
search-key-terms = Kalit soʻzlar
search-similar = Oʻxshash hujjatlar
search-none-similar = Oʻxshash hujjat yoʻq.
search-copy-of = Shu hujjatning takroriga oʻxshaydi
search-copy-hint = Matniga qaraganda, bu qayta skan yoki boshqa format. Ikkalasi ham saqlanadi.
search-copies = Keyin kelgan ehtimoliy takrorlar

## The admin's report

search-report = Nimalar qidirilmoqda
search-report-lead = Oxirgi { $days } kun. Kim qidirgani yozib borilmaydi.
search-commonest = Eng koʻp soʻralgan
search-in-vain = Natijasiz qolgan
search-no-queries = Hozircha yoʻq.
search-waiting = Indekslashni kutayotgan hujjatlar: { $count }
search-synonyms = Sinonimlar
search-synonyms-hint = Odamlar hujjatdagidan boshqa soʻz bilan qidirsa, shu soʻzlarni { $file } faylining bitta qatoriga istalgan tilda yozing. Saqlangan zahoti kuchga kiradi.
search-synonym-groups = Amaldagi qatorlar: { $count }
