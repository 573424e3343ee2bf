@echo off
rem Runs <title> for a caller:   <batch> dropfile [switches]
rem Give the drop file's whole path.
rem /SETUP writes this file. Keep it in the door's folder.
setlocal
if "%~1"=="" exit /b 5
cd /d "%~dp0"
"<start>" /DROP=%*
exit /b %errorlevel%
