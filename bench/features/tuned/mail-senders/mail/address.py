def domain_of(address):
    return address.partition("@")[2].lower()
