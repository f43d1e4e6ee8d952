# Model-written translation.

## Signing in

sign-in = Войти
login = Логин
password = Пароль
password-hint = Не меньше { $least } знаков.
full-name = Имя и фамилия
forgot-password = Нет пароля или забыли его? Попросите у администратора ссылку для входа.
set-up = Добро пожаловать в docroute
set-up-lead = Создайте учётную запись первого администратора. Остальных добавите потом.
set-up-submit = Создать

## My queue

queue = Моя очередь
queue-open = К исполнению
queue-copies = Копии
queue-done = Исполненные
queue-open-lead = Ваши документы, самые срочные сверху.
queue-copies-lead = Для сведения: исполняет другой сотрудник.
queue-done-lead = Что вы исполнили, новые сверху.
queue-empty = Здесь пусто
queue-open-empty = Всё исполнено. Новые документы появятся здесь.
queue-copies-empty = Когда правило направит вам копию документа, она появится здесь.
queue-done-empty = Здесь хранятся исполненные вами документы.
plan-absence = Указать отсутствие
you-are-away = Вы отмечены как отсутствующий. Ваши документы получает { $deputy }.
as-deputy = за коллегу

## Review

review = Разбор
review-start = Разобрать по одному
review-waiting = Ждут разбора
review-provisional = Предварительные
review-automatic = Автоматические
review-unreadable = Нечитаемые
review-overdue = Просроченные
review-waiting-lead = В этих документах docroute не уверен. Он учится на каждом ответе.
review-provisional-lead = Направлены только по совпадению с правилом. Их ещё никто не проверил.
review-automatic-lead = Направлены с измеренной уверенностью, новые сверху. Проверять их не обязательно.
review-unreadable-lead = Запросите у отправителя другую копию и отложите эту или передайте её сотруднику как есть.
review-overdue-lead = Срок истёк, самые давние сверху. Напомните исполнителю или передайте документ другому.
review-waiting-empty = Разбирать нечего. Здесь появятся документы, в которых docroute не уверен.
review-provisional-empty = Непроверенных предварительных направлений нет.
review-automatic-empty = Непроверенных автоматических направлений нет. Они начнутся, когда будет подтверждено достаточно документов.
review-unreadable-empty = Нечитаемых файлов на разборе нет.
review-overdue-empty = Ни у кого нет просроченной работы.
review-some-overdue = У некоторых документов истёк срок.
review-see-overdue = Посмотреть
best-guess = Лучшая догадка
why-it-stopped = Почему остановлен
tick-all = Отметить все
ticked = Отмечено:
ticked-none = Сначала отметьте документы.
ticked-own-category = Каждый в своей категории
as-the-rule-says = Обычный исполнитель
confirm = Подтвердить
confirmed-all = Подтверждено документов: { $done }.
confirmed-some = Подтверждено документов: { $done }. Пропущено (нет категории или уже изменены): { $skipped }.
confirmed-needs-person = Категория подтверждена. Теперь выберите исполнителя.
skip = Пропустить
standing-automatic = Направлен автоматически, исполнитель — { $person }.
standing-provisional = Направлен предварительно, исполнитель — { $person }.
standing-person = Направлен вручную, исполнитель — { $person }.
colleague-has-it-open = Этот документ открыт и у коллеги: { $name }.
choose-the-person = выберите исполнителя ниже
choose-person = Выберите…
wrong-category = Не та категория?
type-to-find = Просто начните вводить название
nothing-found = Категории с таким названием нет.
other-person = Категория верна, исполнитель другой
give-to-person = Или передайте сотруднику без категории
give = Передать

## A document

open-file = Открыть
download = Скачать
page-of = Страница { $page } из { $pages }
page-before = Предыдущая страница
page-after = Следующая страница
page-text = Текст страницы
page-recognised = Распознан с уверенностью { $confidence }
page-pending = Эта страница ещё распознаётся.
page-blank = На этой странице нет текста.
page-cut = Остальное — в файле.
sheet-being-read = Документ читается и скоро появится здесь.
sheet-none = Этот файл нельзя показать, но его можно скачать.
decide = Разобрать
correct = Проверить или исправить
confirmed = подтверждена
accept = Принять
accept-hint = Приняв документ, вы подтверждаете, что он пришёл по адресу.
accepted = Принят в работу.
finish = Завершить
finish-submit = Отметить исполненным
finished = { $name }: исполнен.
note = Примечание (необязательно)
reply = Ответ
reply-file = Файл ответа (необязательно)
forward = Передать коллеге
forward-to = Кому
forwarded = { $name }: передан, исполнитель — { $person }.
not-mine = Не моё
not-mine-submit = Вернуть в канцелярию
returned = { $name }: возвращён в канцелярию.
reopen = Открыть заново
set-aside = Отложить
was-set-aside = { $name }: отложен и остаётся в журнале.
read-again = Прочитать заново
erase = Удалить навсегда
erase-question = Удалить { $name } вместе с текстом и историей? Останется только номер. Отменить это нельзя.
erased = Документ { $number } удалён.
erased-but-shared = Документ { $number } удалён. Его файл остаётся: такой же есть у другого документа.
will-be-read-again = Документ будет прочитан заново.
undo-last = Отменить моё действие
undone = Отменено.
undone-some = Отменено, кроме уже изменённых документов: { $skipped }.
why-here = Почему он здесь
machine-guesses = Догадки docroute и найденные фразы
weighty-words = Самые весомые слова
follows-correction = По образцу документа, исправленного человеком
by-rules = Правила { $version }
by-model = модель { $version }
by-threshold = автоматически от { $confidence }
history = История
arrived = Поступил как { $name }
arrived-again = Поступил повторно как { $name }
arrived-longer = Поступило продолжение { $name }

## Splitting and joining

cancel = Отмена
split = Разделить
split-title = Разделить { $name }
split-lead = Отметьте страницы, с которых начинается новый документ. Оригинал сохранится среди отложенных.
split-starts-here = Начало документа: с. { $page }
was-split = Получилось документов: { $count }.
join = Объединить
join-title = Объединить в один документ
join-lead = Расставьте файлы по порядку. Оригиналы сохранятся среди отложенных.
join-earlier = Раньше
join-later = Позже
join-unfit = Объединять можно только PDF и изображения, а { $name } к ним не относится.
was-joined = Объединены под номером { $number }.

## Arrivals

arrivals = Поступления
arrivals-all = Все
arrivals-duplicate = Дубликаты
arrivals-refused = Не приняты
arrivals-all-lead = Все поступившие файлы, новые сверху. Отметьте отдельные страницы, чтобы объединить их.
arrivals-duplicate-lead = Точно такой файл уже поступал, поэтому новой задачи нет. Создайте её, если она нужна.
arrivals-refused-lead = Эти файлы не приняты и остались у отправителя. Причина указана.
arrivals-all-empty = Перетащите файл сюда или положите его во входящую папку.
arrivals-duplicate-empty = Ни один файл не поступал дважды.
arrivals-refused-empty = Все файлы приняты.
upload-drop = Перетащите файлы сюда или нажмите, чтобы выбрать
upload-busy = Загрузка…
upload-hint = PDF, Word, сканы и фото, до { $most } МБ за раз
upload-no-file = В загрузке нет ни одного файла.
upload-one-reply = Ответ — это один файл.
uploaded = Загружено файлов: { $count }.
uploaded-with-duplicates = Загружено файлов: { $count }. Из них дубликатов: { $known }.
file = Файл
what-became = Что с ним стало
duplicate = Дубликат
same-as = Совпадает с
refused = Не принят
force = Создать задачу
forced = Теперь это отдельная задача, { $number }.

## The register

register = Журнал
register-lead = Все входящие документы под своими номерами за год.
register-own-lead = Ваши документы в журнале входящих.
register-export = Выгрузить в Excel
register-empty = Документы появятся здесь по мере поступления.
register-no-match = Под эти условия не подходит ни один документ.
register-too-long = На лист помещается до { $most } документов. Выберите период короче.
number = Номер
received = Поступило
received-from = Поступил с
received-until = По
any = Все
only-open = Открытые
only-overdue = Просрочено
only-unreadable = Нечитаемые
filter-apply = Показать
filter-clear = Сбросить

## The dashboard

dashboard = Сводка
dashboard-lead = Что поступило, куда ушло и что задерживается.
last-days = { $days } дней
tile-waiting = Ещё ждут: { $count }
tile-automatic = Направлено автоматически
tile-provisional = Предварительно: { $share }
tile-precision = Измеренная точность
tile-spot-checks = Цель — { $target }. Выборочных проверок за 30 дней: { $count }
tile-corrected = Исправлено потом: { $corrected } из { $count }
tile-open = Открыто во всех очередях: { $count }
way-automatic = Автоматически
way-provisional = Предварительно
way-person = Вручную
way-waiting = Ждут
by-day = По дням
by-category = По категориям
by-person = По исполнителям
all-others = Все остальные
nothing-routed = За этот период ничего не направлено.
sources = Источники
source-last = последний файл { $time }
source-quiet = недавних файлов нет
source-well = Работает
source-failing = Есть проблема

## People

people = Сотрудники
people-lead = У кого есть очередь и кому что разрешено.
people-clerk-lead = Откройте сотрудника, чтобы указать его отсутствие.
role = Роль
roles-hint = Сотрудник видит только свои документы. Делопроизводитель видит и направляет все. Администратор ещё управляет людьми и правилами.
open-documents = Очередь
open-count = открыто: { $count }
overdue-count = просрочено: { $count }
away-with = Замещает { $deputy }
no-password = нет пароля
add-person = Добавить сотрудника
add = Добавить
details = Данные
email = Электронная почта
email-hint = Сюда раз в день приходит сводка, если есть работа. Оставьте пустым, чтобы не получать.
email-unused = Для ежедневной сводки, когда администратор настроит почту.
language = Язык
language-of-browser = Как в браузере
make-link = Создать ссылку для входа
link-title = Ссылка для входа: { $name }
link-hint = Передайте её сотруднику. Она сработает один раз в течение { $days } дней и позволит задать пароль.
copy = Копировать
copied = Скопировано
remove-person = Удалить сотрудника
remove-hint = Он больше не сможет войти. Его имя останется в истории документов.
remove-question = Удалить сотрудника { $name }?
successor = Открытые документы получит
successor-none = Канцелярия, на разбор
remove = Удалить
removed = Сотрудник { $login } удалён. Передано открытых документов: { $count }.
absences = Отсутствие
absences-hint = В эти дни новые и открытые документы получает заместитель. Всё, что он не принял, потом вернётся.
first-day = Первый день
last-day = Последний день
deputy = Заместитель
absence-end = Завершить
absence-over = Отсутствие отменено.
credentials = Сеансы и токены API
credentials-none = Нигде не выполнен вход.
session = Сеанс
this-session = Текущий
token = Токен API
token-label = Для чего нужен новый токен?
token-make = Создать токен
token-hint = Скопируйте его сейчас: он показан только один раз. Он действует от вашего имени, пока вы его не отзовёте.
revoke = Отозвать
revoked = Отозвано.
password-old = Текущий пароль
password-new = Новый пароль
password-set = Задать пароль
password-changed = Пароль задан, остальные ваши сеансы завершены.
