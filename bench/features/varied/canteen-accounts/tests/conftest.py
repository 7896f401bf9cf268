import pytest

from canteen.accounts import Account


@pytest.fixture
def make_account():
    def make(balance, pupil_id="P1", overdraft=0):
        account = Account(pupil_id, overdraft)
        account.top_up(balance)
        return account

    return make
