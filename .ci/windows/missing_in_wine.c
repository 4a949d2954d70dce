/* Functions of Windows that Wine 8 lacks. Only .ci/wine uses them; the installer has none. */

#include <windows.h>
#include <ntsecapi.h>

#define EXPORTED __declspec(dllexport)

/* bcryptprimitives.dll: Rust's standard library, and so python-calamine, seeds its hashes here. */
EXPORTED BOOL ProcessPrng(BYTE *buffer, SIZE_T size) { return RtlGenRandom(buffer, size); }

/* mscms.dll: Qt asks for the screen's colour profile, and can do without one. */
EXPORTED HANDLE OpenColorProfileW(void) { return NULL; }
EXPORTED HANDLE WcsCreateIccProfile(void) { return NULL; }
EXPORTED BOOL GetColorProfileFromHandle(void) { return FALSE; }
EXPORTED BOOL CloseColorProfile(void) { return TRUE; }
