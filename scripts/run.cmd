@echo off
rem Sets everything up, then runs `ttt` with these arguments.
setlocal
if not defined PYTHON (py -3 --version >nul 2>nul && set "PYTHON=py" || set "PYTHON=python")
"%PYTHON%" "%~dp0launch.py" run %*
