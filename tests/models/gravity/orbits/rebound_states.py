"""Writes rebound.csv: orbital elements, and the states that REBOUND makes of them with G = 1.

Run it with a Python that has REBOUND. The first body is the primary, and it moves.
"""

import math
import random

import rebound

NAMES = ["a", "e", "inclination", "node", "periapsis", "anomaly", "mean_anomaly"]
random.seed(1609)
simulation = rebound.Simulation()
simulation.add(m=1.5, x=0.25, y=-0.5, z=0.125, vx=0.03125, vy=0.0625, vz=-0.125)
print(f"# From REBOUND {rebound.__version__}, by rebound_states.py")
print("name,mass,around," + ",".join(NAMES) + ",x,y,z,vx,vy,vz," + ",".join(f"want{i}" for i in range(6)))
print("Sun,1.5,,,,,,,,,0.25,-0.5,0.125,0.03125,0.0625,-0.125,0.25,-0.5,0.125,0.03125,0.0625,-0.125")
for e in [0, 0.0167, 0.6, 0.97, 1.05, 3.5]:
    for inclination in [0, 23.5, 90, 141, 180]:
        for by_mean in [False, True]:
            mass = round(random.uniform(0, 0.5), 3)
            a = round(random.uniform(0.5, 9), 3) * (-1 if e > 1 else 1)
            node, periapsis = (round(random.uniform(-360, 360), 2) for _ in range(2))
            reach = 400 if by_mean or e < 1 else 0.9 * math.degrees(math.acos(-1 / e))
            place = round(random.uniform(-reach, reach), 2)
            body = rebound.Particle(
                simulation=simulation, primary=simulation.particles[0], m=mass, a=a, e=e,
                inc=math.radians(inclination), Omega=math.radians(node),
                omega=math.radians(periapsis), **{"M" if by_mean else "f": math.radians(place)})
            places = ["", place] if by_mean else [place, ""]
            row = ["", mass, "Sun", a, e, inclination, node, periapsis, *places, *[""] * 6]
            print(",".join(map(str, row + list(body.xyz) + list(body.vxyz))))
