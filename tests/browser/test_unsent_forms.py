from tests.support.games import file


def test_a_form_sent_with_no_connection_stays_on_the_screen_and_can_be_sent_again(
    server, new_phone
):
    board = server.new_game(file(players="AB"))["url"]
    phone = new_phone(f"{board}/enter/join")
    phone.field("Name").fill("Zoe")
    phone.context.set_offline(True)
    phone.press("Sit down")
    phone.sees("What you entered is still here")
    phone.context.set_offline(False)
    phone.press("Sit down")
    phone.sees_totals(0, 0, 0)
