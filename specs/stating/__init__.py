"""What a claim is written with: ways to check it, generators that know their scope, instances and errata."""
