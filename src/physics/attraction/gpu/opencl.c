#include "physics/attraction/gpu/opencl.h"

#include "base/library.h"

#define ROW(name)                     \
    {                                 \
#name, offsetof(OpenCl, name) \
    }

static const LibraryFunction functions[] = {
    ROW(clGetPlatformIDs),         ROW(clGetDeviceIDs),        ROW(clGetDeviceInfo),
    ROW(clCreateContext),          ROW(clCreateCommandQueue),  ROW(clCreateProgramWithSource),
    ROW(clBuildProgram),           ROW(clGetProgramBuildInfo), ROW(clCreateKernel),
    ROW(clGetKernelWorkGroupInfo), ROW(clSetKernelArg),        ROW(clCreateBuffer),
    ROW(clEnqueueWriteBuffer),     ROW(clEnqueueReadBuffer),   ROW(clEnqueueNDRangeKernel),
    ROW(clReleaseMemObject),       ROW(clReleaseKernel),       ROW(clReleaseProgram),
    ROW(clReleaseCommandQueue),    ROW(clReleaseContext),      {0},
};

bool opencl_load(OpenCl *cl, Error *error)
{
    const Library library = {
        "OpenCL", (const char *const[]){"libOpenCL.so.1", "libOpenCL.dylib", NULL}, functions,
        "install your GPU's driver and ocl-icd, or choose another solver"};
    Error missing;
    return library_load(&library, cl, &missing) ||
           error_input(error, "gravity.solver=gpu cannot run: %s", missing.message);
}

bool opencl_succeeded(cl_int status, const char *what, Error *error)
{
    return status == CL_SUCCESS ||
           error_runtime(error, "OpenCL could not %s (error %d)", what, (int)status);
}
