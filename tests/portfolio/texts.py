BOAT = (
    "We left the car in the lane and walked down to the river, where my brother had tied the boat. It had "
    "rained all night, so the first job was to bail. He did that with a saucepan while I carried the oars, "
    "and by nine we were on the water and arguing about which way to go."
)
BEES = (
    "My aunt kept bees behind the bus depot for thirty years and was stung, by her own count, twice. She put "
    "this down to moving slowly and never wearing wool. The drivers bought her honey in jam jars, and one of "
    "them took on the hives when her knees gave out."
)
FIGURATIVE = "The loader is a natural seam for tests, so the module needs no new interface."
LITERAL = "She ran her thumb down the cracked leather spine of the old book and opened it."
