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
