"""Whether a prepositional phrase belongs to the verb or to a noun."""
