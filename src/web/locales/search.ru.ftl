## Searching

search = Поиск
search-lead = По тексту всех документов, на латинице и кириллице.
search-lead-member = По тексту ваших документов и копий, на латинице и кириллице.
search-placeholder = Слова, входящий номер или имя файла
search-submit = Найти
search-filters = Фильтры
search-group = Группа
search-tips = Как искать
search-example-words = приказ ректора
search-tip-words = Все эти слова в любой форме, на латинице или кириллице.
search-example-phrase = «план работы»
search-tip-phrase = Эти слова подряд.
search-example-prefix = экзамен*
search-tip-prefix = Любое слово с таким началом.
search-example-without = план -проект
search-tip-without = С первым словом, но без второго.
search-example-number = 2026-41
search-tip-number = Документ с этим входящим номером. Можно ввести и имя файла.

## Results

search-total = { $count ->
    [one] { $count } документ
    [few] { $count } документа
   *[other] { $count } документов
}
search-best-first = Сначала лучшие
search-by-category = По категориям
search-whole-group = Показать все
search-page = стр. { $page }
search-likely-copy = Похоже на повтор
search-did-you-mean = Возможно, вы искали:
search-partial = Ни в одном документе нет всех этих слов. Ниже те, где есть некоторые.
search-nothing = Ничего не найдено
search-nothing-hint = Попробуйте другие слова или начало слова со знаком *.
search-nothing-filtered = Попробуйте другие слова или сбросьте фильтры.
search-rebuilding = Поисковый индекс перестраивается, поэтому часть документов пока может не находиться.
search-no-word = Введите хотя бы одно слово из документа.
search-too-long = В запросе может быть до { $words } слов и до { $characters } знаков.
search-short-prefix = С «{ $prefix }» начинается слишком много слов. Добавьте буквы перед *.
search-too-broad = В запросе слишком много частых слов или коротких начал слов. Уберите часть или допишите их.
search-not-in-group = В группе «{ $group }» нет такой категории.

## Beside a document

search-related = Ключевые слова и похожие документы
search-to-document = Открыть документ
search-key-terms = Ключевые слова
search-similar = Похожие документы
search-none-similar = Похожих документов нет.
search-copy-of = Похоже, это повтор документа
search-copy-hint = Судя по тексту, это новый скан или другой формат. Сохранены оба.
search-copies = Вероятные повторы, пришедшие позже

## The admin's report

search-report = Что ищут
search-report-lead = За последние { $days } дней. Кто искал, не записывается.
search-commonest = Частые запросы
search-in-vain = Без результатов
search-no-queries = Пока нет.
search-waiting = Ждут индексации: { $count }
search-synonyms = Синонимы
search-synonyms-hint = Если ищут не теми словами, что стоят в документах, запишите эти слова в одну строку файла { $file }, на любых языках. Изменения действуют сразу.
search-synonym-groups = Действует строк: { $count }
