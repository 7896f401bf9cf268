import pytest

from canteen.accounts import Register
from canteen.exceptions import InsufficientFunds


class TestAvailable:
    def test_is_the_balance(self, make_account):
        assert make_account(500).available == 500

    def test_includes_overdraft(self, make_account):
        assert make_account(500, overdraft=200).available == 700


class TestCharge:
    def test_returns_new_balance(self, make_account):
        assert make_account(500).charge("pasta", 240) == 260

    def test_refuses_when_short(self, make_account):
        with pytest.raises(InsufficientFunds) as caught:
            make_account(100).charge("pasta", 240)
        assert caught.value.shortfall == 140


class TestReminders:
    def test_lowest_first(self, make_account):
        register = Register([make_account(250, "P1"), make_account(40, "P2")])
        assert register.needing_reminder() == ["P2", "P1"]

    def test_skips_healthy_accounts(self, make_account):
        assert Register([make_account(900)]).needing_reminder() == []
