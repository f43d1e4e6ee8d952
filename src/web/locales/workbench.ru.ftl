## Categories

workbench-rules = Правила
workbench-categories = Категории
workbench-categories-lead = У каждой категории есть фразы, которые на неё указывают, и исполнитель.
workbench-new = Новая категория
workbench-new-name = Название новой категории
workbench-no-categories = Категорий пока нет
workbench-no-categories-hint = Введите название выше, загрузите таблицу или создайте категорию из группы похожих документов.
workbench-phrases = Фразы
workbench-phrase-count = { $count ->
    [one] { $count } фраза
    [few] { $count } фразы
   *[other] { $count } фраз
}
workbench-fault-count = { $count ->
    [one] { $count } замечание
    [few] { $count } замечания
   *[other] { $count } замечаний
}
workbench-clerk-picks = Выбирает делопроизводитель
workbench-retired = Не используется
workbench-not-in-force = Папка правил не действует. Документы распределяются по версии { $version }.
workbench-reset-folder = Вернуть в папку версию { $version }
workbench-more = и ещё { $count }

## The editor

workbench-editor-lead = Файл проверяется по мере ввода. До сохранения ничего не меняется.
workbench-file = Файл: группа/код.toml
workbench-save = Сохранить и применить
workbench-cancel = Отмена
workbench-line = Строка { $line }
workbench-no-faults = Ошибок нет.
workbench-mend-first = Сначала исправьте ошибки.
workbench-no-answer = Сервер не ответил, или сеанс закончился. Войдите заново в другой вкладке: текст останется здесь.
workbench-published = Действует версия правил { $version }.
workbench-saved-not-published = Сохранено, но вступит в силу после исправления ошибок в других файлах.
workbench-not-saved = Не сохранено.
workbench-changed-meanwhile = Файл { $file } за это время изменился, поэтому ничего не сохранено.
workbench-file-exists = Файл { $file } уже есть, поэтому ничего не сохранено.
workbench-conflict-hint = Ваш текст удалит строки со знаком − и добавит строки со знаком +. Перенесите в него то, что должно остаться.
workbench-replace = Различия просмотрены: заменить файл моим текстом
workbench-bad-path = Назовите файл по образцу minutes.toml или department/minutes.toml: буквы, цифры и дефисы.
workbench-uneditable = В файле { $file } ошибка. Сначала исправьте её в редакторе.
workbench-emptied = Не осталось бы ни одного файла правил. Чтобы отключить категорию, напишите в её файле retired = true.
workbench-stale = С другой машины опубликованы более новые правила. Перед правкой верните их в папку на вкладке «Категории».
workbench-cannot-write = Изменение не удалось записать: { $cause }
workbench-too-large = Файл слишком велик: предел — { $most } МБ.
workbench-keys = Что можно написать в файле правил
workbench-key-name = Название, которое видят люди: одно или для каждого языка.
workbench-key-assignee = В чью очередь попадёт документ. Из списка выбирается наименее занятый.
workbench-key-assignee-by-source = Другой исполнитель для документов из этого источника.
workbench-key-copy-to = Кто получит копию.
workbench-key-due-days = Дней от поступления до срока.
workbench-key-always-review = Каждый документ этой категории смотрит делопроизводитель.
workbench-key-retired = Сюда больше ничего не направляется.
workbench-key-formerly = Прежние коды после переименования или слияния.
workbench-key-exclude = Если встретится одна из этих фраз, категория не получает баллов.
workbench-key-phrases = В конце файла. Верному признаку дайте 40, типичной фразе — 20, намёку — 10.

## A sample, and the replay

workbench-sample = Проверить на документе
workbench-sample-hint = Вставьте текст или выберите файл ниже. Он не сохраняется.
workbench-would-go = Документ будет направлен как «{ $category }».
workbench-would-wait = Документ уйдёт на разбор.
workbench-best-guess = Лучшая догадка: { $category }.
workbench-score = баллы: { $score }
workbench-excluded-by = исключено фразой «{ $phrase }»
workbench-no-own-phrase = Фраз из этого файла в нём нет.
workbench-replay = Влияние на подтверждённые документы
workbench-run-replay = Прогнать
workbench-replay-hint = Посмотрите до сохранения, что правка исправит и что испортит.
workbench-fixes-breaks = Исправит: { $fixes }, испортит: { $breaks }.
workbench-replayed = Проверено документов, только по правилам: { $count }.
workbench-tally-right = Догадка верна
workbench-tally-routed = Направлено по явному совпадению
workbench-tally-misrouted = Из них неверно
workbench-fixes = исправит
workbench-breaks = испортит
workbench-misroutes = направит неверно
workbench-confirmed-as = подтверждён как «{ $category }»

## Single phrases

workbench-report = Отчёт
workbench-report-lead = Как каждая фраза работает на подтверждённых документах.
workbench-suggestions = Предложения
workbench-suggestions-lead = Фразы из подтверждённых документов, которых нет в правилах. Примите осмысленные.
workbench-no-examples = Подтверждённых документов пока нет
workbench-no-examples-hint = Для этого нужны подтверждённые документы. Подтвердите несколько или импортируйте архив.
workbench-no-suggestions = Добавить нечего
workbench-no-suggestions-hint = На уже подтверждённых документах новые фразы ничего не дадут.
workbench-example-count = подтверждено: { $count }
workbench-misleading-count = сбивают: { $count }
workbench-silent-count = не срабатывают: { $count }
workbench-phrase = Фраза
workbench-weight = Вес
workbench-hits = Срабатываний
workbench-precision = Точность
workbench-own = В этой категории
workbench-others = В других
workbench-misleads = сбивает
workbench-never-fires = не срабатывает
workbench-also-in = также в: { $category }
workbench-accept = Принять
workbench-remove = Удалить
workbench-removed = Удалена
workbench-weighs = Действует, вес { $weight }

## The spreadsheet

workbench-sheet = Таблица
workbench-sheet-lead = Ведите фразы в Excel: по строке на фразу, с категорией и весом.
workbench-import = Загрузить
workbench-import-hint = XLSX или CSV. Изменения будут показаны до сохранения.
workbench-prune = Удалить из её категорий фразы, которых в ней нет
workbench-preview = Показать изменения
workbench-export = Выгрузить
workbench-export-hint = Все действующие фразы: их можно править и загрузить обратно.
workbench-changes = Изменения
workbench-no-changes = Правила уже совпадают с таблицей.
workbench-import-counts = Фраз добавится: { $added }, сменят вес: { $changed }, удалится: { $removed }
workbench-new-files = Новые категории, пока без исполнителя: { $files }
workbench-unlisted = Фраз, которых нет в таблице и которые останутся: { $count }.
workbench-passed-over = Лист «{ $name }» пропущен: на нём нет заголовков «фраза» и «вес».
workbench-not-imported = Ничего не загружено
workbench-sheet-old-or-locked = Это старый формат Excel или файл с паролем. Сохраните его как .xlsx без пароля.
workbench-sheet-not-workbook = Файл не читается как книга Excel. Сохраните его как .xlsx или .csv.
workbench-sheet-not-utf8 = Это не книга Excel и не текст в UTF-8. Сохраните файл как .xlsx или CSV UTF-8.
workbench-sheet-no-table = В файле нет таблицы фраз. Поставьте над ней заголовки «категория», «фраза» и «вес».
workbench-row = Строка { $row }
workbench-row-no-category = У фразы «{ $phrase }» нет категории. Укажите её в столбце «категория».
workbench-row-no-phrase = Есть вес, но нет фразы. Впишите фразу или удалите строку.
workbench-row-lost-letters = В «{ $text }» при сохранении пропали буквы. Сохраните файл как .xlsx или CSV UTF-8.
workbench-row-not-text = «{ $text }» — дата или ошибка, а не фраза. Задайте ячейке текстовый формат и введите заново.
workbench-row-two-weights = У фразы «{ $phrase }» другой вес в строке { $row }. Оставьте один.
workbench-row-ambiguous = «{ $name }» — название нескольких категорий. Укажите код одной из них.
workbench-row-misspelt = Категории «{ $name }» нет. Если имелась в виду { $meant }, исправьте; иначе сначала создайте новую.

## Versions

workbench-versions = Версии
workbench-versions-lead = Каждая опубликованная версия хранится, и её можно вернуть.
workbench-version-heading = Версия
workbench-version = Версия { $version }
workbench-author = Автор
workbench-in-force = Действует
workbench-restore = Вернуть эту версию
workbench-changed-then = Что она изменила
workbench-restoring-would = Что изменится, если её вернуть

## Groups of look-alikes

workbench-groups = Похожие
workbench-groups-lead = Похожие документы на разборе. Наименее типичные стоят в начале группы: снимите отметки с лишних и оформите остальные.
workbench-only-oldest = Здесь { $count } самых старых документов. Остальные появятся по мере оформления.
workbench-no-groups = Похожих нет
workbench-no-groups-hint = Группы появятся, когда на разборе будет несколько похожих документов.
workbench-alone = Документов на разборе вне групп: { $count }
workbench-document-count = { $count ->
    [one] { $count } документ
    [few] { $count } документа
   *[other] { $count } документов
}
workbench-tick-all = Отметить всю группу
workbench-tick-some = Отметьте хотя бы один документ.
workbench-choose = Выберите…
workbench-choose-category = Выберите категорию группы.
workbench-by-rule = По правилу категории
workbench-file-group = Оформить отмеченные
workbench-draft = Создать категорию
workbench-filed = Оформлено документов: { $count }.
workbench-filed-unplaced = Осталось на разборе без исполнителя: { $count }.
workbench-filed-skipped = Пропущено, так как за это время изменились: { $count }.

## Faults in rule files

workbench-fault-unreadable = Не читается: { $cause }. Проверьте, что файл есть и что docroute может его читать.
workbench-fault-not-a-folder = Это не папка. Укажите папку с файлами правил.
workbench-fault-not-a-file = Это не обычный файл. Уберите его из папки правил.
workbench-fault-too-many-files = Файлов правил может быть не больше { $most }.
workbench-fault-not-utf8 = Файл не в UTF-8. Сохраните его в этой кодировке.
workbench-fault-bad-file-name = Имя не годится как код. Используйте буквы, цифры и дефисы.
workbench-fault-saved-as-text = Редактор добавил к имени .txt. Имя должно кончаться на .toml.
workbench-fault-empty = Файл пуст. Нужна хотя бы строка name = "…".
workbench-fault-duplicate = Это написано дважды. Оставьте одну строку.
workbench-fault-line-endings = Необычные концы строк. Сохраните файл с концами строк Windows или Unix.
workbench-fault-no-break-spaces = Проверьте кавычки и замените неразрывные пробелы обычными.
workbench-fault-curly-quotes = Нужны прямые "двойные кавычки", а не типографские.
workbench-fault-form = Строка непонятна. Пишите ключ = значение, а текст и фразы — в "двойных кавычках".
workbench-fault-misspelt-key = Неизвестный ключ «{ $key }». Возможно, { $meant }?
workbench-fault-unknown-key = Неизвестный ключ «{ $key }». Допустимы: { $keys }.
workbench-fault-stray-phrase = Фраза «{ $phrase }» стоит вне списка фраз. Поставьте над ней строку [phrases].
workbench-fault-stray-key = { $key } стоит ниже [{ $table }] и считается частью этого раздела. Перенесите выше.
workbench-fault-bad-value = У { $key } не может быть такого значения. Образец: { $example }
workbench-fault-bad-weight = Вес фразы «{ $phrase }» должен быть целым числом от 10 до 40: 10 — намёк, 40 — верный признак.
workbench-fault-unquoted-phrase = Во фразе, которая начинается с «{ $phrase }», есть точка, но нет кавычек. Возьмите её в "двойные кавычки".
workbench-fault-wordless-phrase = Во фразе «{ $phrase }» нет ни букв, ни цифр. Напишите слова или удалите её.
workbench-fault-long-phrase = Во фразе больше { $most } слов. Разбейте её на короткие.
workbench-fault-excluded-phrase = «{ $phrase }» есть и в exclude, поэтому никогда не сработает. Удалите одно из двух.
workbench-fault-repeated-id = Код { $id } уже есть у { $other }. Переименуйте один из файлов.
workbench-fault-former-id-in-use = В formerly указан { $id }, но это всё ещё код { $other }. Уберите его из списка или удалите тот файл, чтобы слить категории.
workbench-fault-former-id-claimed = { $id } указан в formerly и здесь, и в { $other }. Оставьте в одном месте.
workbench-fault-unknown-person = Сотрудника «{ $login }» нет, поэтому документы останутся на разборе. Исправьте логин или добавьте сотрудника.
workbench-fault-repeated-phrase = «{ $phrase }» совпадает с теми же словами, что и «{ $other }» в строке { $line }. Оставьте одну.
workbench-fault-shared-phrase = «{ $phrase }» есть и в { $other }:{ $line }, поэтому не различает эти категории. Напишите фразу длиннее, свойственную только этой.
workbench-fault-mixed-scripts = В слове «{ $word }» смешаны латиница и кириллица (чужие буквы: { $odd }). Наберите его одним алфавитом.
