import threading
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher

from accounts import hashers
from config.runtime import waiting
from tests.support.cast import PASSWORD
from tests.support.waiting import until


def test_a_hash_is_the_same_as_djangos_own():
    ours, salt = hashers.QueuedArgon2Hasher(), Argon2PasswordHasher().salt()
    stored = Argon2PasswordHasher().encode(PASSWORD, salt)
    assert ours.encode(PASSWORD, salt) == stored
    assert (ours.verify(PASSWORD, stored), ours.verify("a guess", stored)) == (True, False)


def test_a_crowd_is_hashed_a_few_at_a_time(monkeypatch):
    asked, threads, release = [], set(), threading.Event()

    def verify(hasher, password, encoded):
        threads.add(threading.current_thread())
        return release.wait()

    def sign_in(password):
        waiting.end_turn.set(lambda: asked.append(password))
        return hashers.QueuedArgon2Hasher().verify(password, "x")

    monkeypatch.setattr(Argon2PasswordHasher, "verify", verify)
    with ThreadPoolExecutor(30) as crowd:
        answers = crowd.map(sign_in, map(str, range(30)))
        try:
            until(lambda: len(asked) == 30 and len(threads) >= hashers.AT_ONCE)
        finally:
            release.set()
        assert all(answers)
    assert len(threads) == hashers.AT_ONCE
