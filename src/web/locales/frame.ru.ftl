# Model-written translation.

## Words that many pages share

skip-to-content = Перейти к содержимому
account = Мой профиль
sign-out = Выйти
no-password-yet = У вас ещё нет пароля.
choose-password = Задать пароль
undo = Отменить
close = Закрыть
save = Сохранить
saved = Сохранено.
first-page = В начало
next-page = Дальше
document = Документ
category = Категория
no-category = Без категории
assignee = Исполнитель
state = Состояние
source = Источник
source-upload = загрузка
due = Срок
due-on = срок { $date }
due-was = ПРОСРОЧЕН, срок { $date }
due-today = Сегодня
days-late = Просрочен на { $days } дн.
away = отсутствует
the-clerks = канцелярия
size-kb = { $size } КБ
size-mb = { $size } МБ
role-member = Сотрудник
role-clerk = Делопроизводитель
role-admin = Администратор
state-received = Читается
state-review = На разборе
state-assigned = Назначен
state-accepted = В работе
state-done = Исполнен
state-set-aside = Отложен
state-deleted = Удалён { $date } ({ $by })
routed-provisional = предварительно

## Why a document is in review

reason-no-text = В нём нет текста.
reason-nothing-found = Ничто в нём не указывает на категорию.
reason-poorly-read = Текст плохо распознан.
reason-unfamiliar = Он не похож на подтверждённые документы.
reason-unsure = Лучшая догадка недостаточно надёжна.
reason-unmeasured = Ни одно правило явно не подходит, а похожих подтверждённых документов слишком мало.
reason-disagreement = Правила и подтверждённые документы указывают на разное.
reason-corrected = Похожий документ был исправлен.
reason-retired-category = Он похож на упразднённую категорию.
reason-category-always-reviewed = Эта категория всегда проверяется.
reason-office-always-reviews = Проверяется каждый документ.
reason-spot-check = Выборочная проверка: часть уверенных решений проверяется, чтобы измерить точность.
reason-no-rule-file = У категории нет правила, поэтому исполнителя выбирает канцелярия.
reason-no-assignee = В правиле не указан исполнитель, его выбирает канцелярия.
reason-missing-assignee = В правиле указан { $logins }, но такого сотрудника нет. Выберите другого или попросите администратора добавить его.
reason-failed = Файл не удалось прочитать. Прочитайте его заново или запросите у отправителя снова ({ $cause }).
reason-returned = Возвращён в канцелярию.
reason-returned-with-note = Возвращён в канцелярию: «{ $note }»
reason-assignee-removed = Исполнитель ({ $name }) удалён.
unreadable-empty = Файл пуст. Запросите его у отправителя снова.
unreadable-needs-password = Файл защищён паролем. Попросите у отправителя копию без пароля.
unreadable-cut-short = Файл оборван. Запросите его у отправителя снова.
unreadable-damaged = Файл { $format } повреждён. Запросите его у отправителя снова.
unreadable-unsupported = Такие файлы не читаются ({ $what }). Попросите документ в формате PDF или DOCX.
unreadable-no-pages = У файла { $format } нет страниц, которые можно показать, разделить или объединить.
unreadable-no-such-page = В файле нет страницы { $page }.
unreadable-past-bytes = Файл слишком велик. Попросите прислать его частями.
unreadable-past-pages = В файле слишком много страниц. Попросите прислать его частями.
unreadable-past-pixels = Изображение слишком велико. Отсканируйте с меньшим разрешением.
unreadable-past-unpacked = В распакованном виде файл слишком велик. Попросите прислать его частями.
unreadable-past-text = В файле слишком много текста. Попросите прислать его частями.

## History

event-routed-automatic = Направлен автоматически: { $place }
event-routed-provisional = Направлен предварительно: { $place }
event-routed-person = Направлен: { $place }
event-sent-to-review = Отправлен на разбор. { $reason }
event-confirmed = Категория подтверждена: { $category }
event-moved-correction = Исправлено: { $place }
event-moved-forward = Передан: { $place }
event-moved-return = Возвращён в канцелярию
event-moved-absence = Передан заместителю: { $place }
event-moved-absence-over = Возвращён после отсутствия: { $place }
event-moved-removal = Передан от удалённого сотрудника: { $place }
event-moved-set-aside = Снят с исполнения
event-moved-undo = Последнее действие отменено: { $place }
event-accepted = Принят в работу
event-done = Исполнен
event-set-aside = Отложен
event-replaced = Отложен, его заменяет
event-made-from = Создан из
event-read-again = Отправлен на повторное чтение
event-forced = Сделан отдельной задачей, хотя повторяет

## The daily digest

digest-subject = Ваши документы на { $date }
digest-greeting = Здравствуйте, { $name }!
digest-open = Документов в вашей очереди: { $count }
digest-review = Ждут разбора: { $count }
digest-overdue = Просрочено у всех исполнителей: { $count }
digest-footer = Чтобы не получать эти письма, удалите свой адрес:

## Errors

problem-not-found = Здесь ничего нет
problem-forbidden = Нет доступа
problem-other = Не получилось
problem-home = На главную
error-signed-out = Сначала войдите или передайте действующий токен.
error-foreign-origin = Запрос пришёл не со страницы этого сайта, поэтому ничего не изменено.
error-not-found = Такой страницы или записи нет.
error-refused = { $why }
error-too-large = За раз можно загрузить до { $most } МБ. Отправьте частями.
error-malformed = Запрос не понят: { $cause }
error-internal = На сервере произошла ошибка. Причина записана в журнал.
error-unavailable = База данных или хранилище файлов недоступны. Повторите чуть позже.
error-original-lost = Сохранённый файл пропал или повреждён. Попросите администратора восстановить его из резервной копии.
error-no-document = Такого документа нет, или он вам недоступен.
error-needs-role = Ваша роль этого не позволяет.
error-not-yours = У вас только копия этого документа.
error-changed-meanwhile = Документ тем временем изменили ({ $by }), поэтому ничего не сделано. Посмотрите его ещё раз.
error-still-being-read = Документ ещё читается. Повторите чуть позже.
error-not-in-queue = Документ сейчас ни у кого не в работе.
error-closed = Документ уже закрыт.
error-nothing-to-undo = По этому документу вам нечего отменять.
error-not-duplicate = Это поступление не дубликат или уже стало отдельной задачей.
error-login-taken = Логин «{ $login }» уже занят.
error-last-admin = Это единственный администратор. Сначала назначьте другого.
error-overlapping-absence = Даты пересекаются с другим отсутствием. Сначала отмените его.
error-nothing-to-confirm = Выберите категорию или исполнителя.
error-no-category = Категории «{ $name }» нет.
error-no-person = Сотрудника «{ $login }» нет.
error-note-too-long = Наибольшая длина примечания, знаков: { $most }.
error-too-many = За раз можно взять не больше { $most } документов.
error-bad-login = Логин — до 64 букв, цифр, точек, дефисов, подчёркиваний и @.
error-bad-email = «{ $email }» — не адрес электронной почты.
error-same-person = Выберите кого-то, кроме { $login }.
error-bad-dates = Отсутствие должно кончаться не раньше сегодняшнего дня и не раньше своего начала.
error-bad-password = В пароле должно быть от { $least } до { $most } знаков.
error-wrong-password = Неверный логин или пароль.
error-throttled = Слишком много попыток. Повторите через { $minutes } минут.
error-spent-link = Ссылка уже использована или устарела. Попросите новую у администратора или выполните «docroute people link LOGIN».
error-bad-split = Отметьте после первой каждую страницу, с которой начинается новый документ.
error-nothing-to-join = Чтобы объединить, отметьте не меньше двух документов.
error-unreadable = { $why }
