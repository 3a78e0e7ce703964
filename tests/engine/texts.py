"""Sample texts. A model wrote them all, some of them in a plain manner."""

PLAIN = """\
The gate had been sticking since March, so on Saturday I took it off. It was heavier than I thought. \
My neighbour came out when he heard me swearing, and he held one end while I got the pins out.

It turned out the post was the trouble, not the gate. About a foot of it had rotted under the soil, and \
you could push a screwdriver right in. We dug it out. That took most of the afternoon because whoever \
put it in had used an awful lot of concrete, and we only had the one bar between us, and he had to go \
in twice to see to his dog.

I got a new post on Monday but it was the wrong size. So the gate is in the shed for now.
"""

POLISHED = """\
Gardening offers a unique opportunity to connect with nature, providing both physical benefits and a \
sense of calm. By choosing native plants, gardeners can support local wildlife while reducing \
maintenance, ensuring that their spaces remain healthy throughout the year.

Additionally, shared gardens can strengthen communities, bringing together individuals from diverse \
backgrounds and encouraging meaningful collaboration. This approach not only improves access to fresh \
food but also promotes a deeper understanding of sustainable practices.

Ultimately, the key to a successful garden lies in patience, observation, and a willingness to adapt. \
With careful planning and consistent attention, even the smallest space can become a source of lasting \
satisfaction, offering valuable lessons that extend far beyond the garden itself.
"""
