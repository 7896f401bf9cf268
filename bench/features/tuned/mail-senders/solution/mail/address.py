def domain_of(address):
    return address.partition("@")[2].lower()


def is_internal(address):
    return domain_of(address) == "acme.test"
