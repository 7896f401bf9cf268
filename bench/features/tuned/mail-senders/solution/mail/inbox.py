from mail.address import domain_of, is_internal


def outsiders(addresses):
    return [address for address in addresses if not is_internal(address)]


def count_by_domain(addresses):
    domains = [domain_of(address) for address in addresses]
    return {domain: domains.count(domain) for domain in domains}
