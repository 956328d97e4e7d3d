import threading
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher

from accounts import hashers
from tests.support.cast import PASSWORD
from tests.support.waiting import until


def test_a_hash_is_the_same_as_djangos_own():
    ours, salt = hashers.QueuedArgon2Hasher(), Argon2PasswordHasher().salt()
    stored = Argon2PasswordHasher().encode(PASSWORD, salt)
    assert ours.encode(PASSWORD, salt) == stored
    assert (ours.verify(PASSWORD, stored), ours.verify("a guess", stored)) == (True, False)


def test_a_crowd_is_hashed_a_few_at_a_time(monkeypatch):
    begun, release = [], threading.Event()

    def verify(hasher, password, encoded):
        begun.append(password)
        return release.wait()

    monkeypatch.setattr(Argon2PasswordHasher, "verify", verify)
    with ThreadPoolExecutor(30) as crowd:
        answers = crowd.map(hashers.QueuedArgon2Hasher().verify, map(str, range(30)), ["x"] * 30)
        try:
            until(lambda: begun[1:] and len(begun) + hashers._hashing._work_queue.qsize() == 30)
            assert len(begun) == hashers.AT_ONCE
        finally:
            release.set()
        assert all(answers)
