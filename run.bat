@echo off
rem run            set up a private environment in .venv, then open the app
rem run test       run the tests (arguments go to pytest)
rem run COMMAND    any lexiscope command; see run --help
setlocal
set "launcher=python"
where py >nul 2>nul && set "launcher=py"
%launcher% "%~dp0scripts\bootstrap.py" %*
exit /b %errorlevel%
