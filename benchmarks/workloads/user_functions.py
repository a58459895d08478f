"""The users' code in the UDF workloads. Workers import this module, so it imports no engine."""

import zlib


def fee(amount):
    if amount is None:
        return 0.0
    if amount > 100:
        return amount * 0.01
    return 0.5 + amount * 0.02


def domain(email):
    return email.split("@")[1].lower()


def checksum(email):
    return zlib.crc32(email.encode())


def log_scale(amounts):
    import numpy as np

    return np.log1p(amounts) * 2


def lower(emails):
    return emails.str.lower()


def z_score(group):
    amount = group["amount"]
    return group.assign(amount=(amount - amount.mean()) / amount.std())
