from django.conf import settings

# What the cache raises when it can't be reached. redis-py is large, so it is loaded only if used.
CacheDown: type[Exception] = ConnectionError
if settings.REDIS_URL:
    from redis import RedisError

    CacheDown = RedisError
