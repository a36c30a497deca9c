/* Jolt keeps its own defaults: ten velocity and two position iterations, its cache of body pairs,
 * its splitting of large islands. Sleeping and damping are off, as the case has neither. */
#include "jolt_peer.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

using namespace JPH;

namespace
{

/* Several times what packed chunks need. */
constexpr uint PAIRS_PER_BODY = 64;
constexpr uint CONTACTS_PER_BODY = 24;
constexpr size_t SCRATCH_PER_BODY = 64 << 10;

struct OneLayer final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override
    {
        return 1;
    }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer) const override
    {
        return BroadPhaseLayer(0);
    }
#ifdef JPH_PROFILE_ENABLED
    const char *GetBroadPhaseLayerName(BroadPhaseLayer) const override
    {
        return "chunks";
    }
#endif
};

void require(bool succeeded, const char *message)
{
    if (!succeeded) {
        std::fprintf(stderr, "bench: Jolt: %s\n", message);
        std::exit(EXIT_FAILURE);
    }
}

Vec3 vector_from(const double values[3])
{
    return Vec3(float(values[0]), float(values[1]), float(values[2]));
}

} // namespace

struct JoltWorld {
    TempAllocatorImpl scratch;
    JobSystemThreadPool jobs;
    float restitution;
    float friction;
    OneLayer layers{};
    ObjectVsBroadPhaseLayerFilter broad_filter{};
    ObjectLayerPairFilter pair_filter{};
    PhysicsSystem system{};
    std::vector<Body *> bodies{};
};

JoltWorld *jolt_create(size_t bodies, size_t threads, double restitution, double friction,
                       double rest_speed)
{
    if (!Factory::sInstance) {
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory;
        RegisterTypes();
    }
    auto *world = new JoltWorld{TempAllocatorImpl(bodies * SCRATCH_PER_BODY),
                                {cMaxPhysicsJobs, cMaxPhysicsBarriers, int(threads) - 1},
                                float(restitution),
                                float(friction)};
    const uint count = uint(bodies);
    world->system.Init(count, 0, count * PAIRS_PER_BODY, count * CONTACTS_PER_BODY, world->layers,
                       world->broad_filter, world->pair_filter);
    world->system.SetGravity(Vec3::sZero());
    PhysicsSettings settings;
    settings.mAllowSleeping = false;
    settings.mMinVelocityForRestitution = float(rest_speed);
    world->system.SetPhysicsSettings(settings);
    return world;
}

void jolt_destroy(JoltWorld *world)
{
    delete world;
}

void jolt_add(JoltWorld *world, float *const corners[3], size_t corner_count, double mass,
              const JoltState *state)
{
    ConvexHullShapeSettings hull;
    hull.mMaxConvexRadius = cDefaultConvexRadius;
    for (size_t i = 0; i < corner_count; i++) {
        hull.mPoints.push_back(Vec3(corners[0][i], corners[1][i], corners[2][i]));
    }
    const Shape::ShapeResult shape = hull.Create();
    require(shape.IsValid(), "a hull was refused");

    const Quat orientation(Vec4(vector_from(state->orientation), float(state->orientation[3])));
    BodyCreationSettings settings(shape.Get(), vector_from(state->position),
                                  orientation.Normalized(), EMotionType::Dynamic, 0);
    settings.mLinearVelocity = vector_from(state->velocity);
    settings.mAngularVelocity = vector_from(state->spin);
    settings.mLinearDamping = settings.mAngularDamping = 0.0f;
    settings.mRestitution = world->restitution;
    settings.mFriction = world->friction;
    settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = float(mass);
    BodyInterface &bodies = world->system.GetBodyInterfaceNoLock();
    world->bodies.push_back(bodies.CreateBody(settings));
    bodies.AddBody(world->bodies.back()->GetID(), EActivation::Activate);
}

void jolt_optimize(JoltWorld *world)
{
    world->system.OptimizeBroadPhase();
}

void jolt_step(JoltWorld *world, double dt, double *const accelerations[3],
               double *const positions[3])
{
    for (size_t i = 0; i < world->bodies.size(); i++) {
        const double pull[3] = {accelerations[0][i], accelerations[1][i], accelerations[2][i]};
        Body *body = world->bodies[i];
        body->AddForce(vector_from(pull) / body->GetMotionProperties()->GetInverseMass());
    }
    require(world->system.Update(float(dt), 1, &world->scratch, &world->jobs) ==
                EPhysicsUpdateError::None,
            "it ran out of room for contacts");
    for (size_t i = 0; i < world->bodies.size(); i++) {
        for (uint axis = 0; axis < 3; axis++) {
            positions[axis][i] = world->bodies[i]->GetPosition()[axis];
        }
    }
}

JoltState jolt_state(const JoltWorld *world, size_t body)
{
    const Body *found = world->bodies[body];
    JoltState state{};
    for (uint axis = 0; axis < 3; axis++) {
        state.position[axis] = found->GetPosition()[axis];
        state.orientation[axis] = found->GetRotation().GetXYZ()[axis];
        state.velocity[axis] = found->GetLinearVelocity()[axis];
        state.spin[axis] = found->GetAngularVelocity()[axis];
    }
    state.orientation[3] = found->GetRotation().GetW();
    return state;
}
