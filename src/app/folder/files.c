/* The data folder as its operator sees it. */
#include <stdio.h>

#include "app/parts.h"

bool sp_app_has_file(const sp_app *app, const char *name)
{
    return sp_path_exists(sp_path_in(app->folder, name).text);
}

bool sp_app_lock_folder(sp_app *app, sp_error *err)
{
    if (sp_file_lock(&app->folder_lock, app->folder, "server.lock", err))
        return true;
    if (err->code == SP_E_BUSY)
        sp_error_set(err, SP_E_SYSTEM,
                     "another server is using the data folder %s; stop it, or choose another with --data",
                     app->folder);
    return false;
}

void sp_app_warn(const sp_app *app, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (app->warn)
        app->warn(app->warn_context, message);
}
