/* Small files that must survive a crash, and the folders that hold them. All fail with SP_E_SYSTEM. */
#ifndef SP_SYSTEM_FILES_H
#define SP_SYSTEM_FILES_H

#include "base/codes.h"

typedef struct sp_path {
    char text[4096];
} sp_path;

sp_path sp_path_in(const char *folder, const char *name);
bool sp_path_exists(const char *path);

/* Makes the folder and any above it, for its owner alone. One that exists is left as it is. */
SP_MUST_USE bool sp_folder_make(const char *folder, sp_error *err);

/* Reads a file of fewer than `size` bytes, and puts a NUL after them. A missing one is SP_E_NOT_FOUND. */
SP_MUST_USE bool sp_file_read_small(char *out, size_t size, const char *folder, const char *name,
                                    sp_error *err);

/* Replaces a file in one step, for the folder's owner alone, and returns once it is on disk. */
SP_MUST_USE bool sp_file_write_private(const char *folder, const char *name, sp_text bytes, sp_error *err);
/* The same for a file that has been written under the name `draft`. */
SP_MUST_USE bool sp_file_publish(const char *folder, const char *draft, const char *name, sp_error *err);

/* Takes a lock that lasts until `*out` is closed or the process ends. Fails with SP_E_BUSY if it is taken. */
SP_MUST_USE bool sp_file_lock(int *out, const char *folder, const char *name, sp_error *err);

#endif
