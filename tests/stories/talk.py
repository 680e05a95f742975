"""A fictional town's talk: a fight over a lot, a wide plan, and remarks on nothing that anyone shares."""

LOT = (
    "The library lot should stay a park. The library lot is our only green, and a tower would shade it.",
    "Do not sell the library lot for a tower. Families want a park with shade trees on the library lot.",
    "I back the tower on the Library Lot. A park there would stand empty, so sell the library lot.",
    "The library lot tower has no parking. Keep the green, plant trees, and make the library lot a park.",
)
PLAN = (
    "The comprehensive plan forgets flooding. Zoning in the comprehensive plan must protect the creek.",
    "Put duplexes in the comprehensive plan. Our zoning bans them, and the comprehensive plan can end that.",
    "The comp plan ignores historic porches. Zoning under the comp plan will flatten old cottages.",
    "I read the comprehensive plan twice. The comprehensive plan has no zoning for corner shops.",
    "The comprehensive plan needs buses. Zoning near stops is what the comprehensive plan leaves out.",
    "The comp plan says nothing on solar roofs, and I asked the comp plan team about zoning for them.",
)
STRAY = (
    "My water bill doubled since the meter was swapped.",
    "Coyotes have been seen behind the cemetery.",
    "The marching band deserves new uniforms.",
    "Fireworks frightened my horses all weekend.",
    "Snow ploughs keep burying my driveway.",
    "Pickleball is far too loud at dawn.",
)
