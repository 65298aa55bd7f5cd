from perceptron_app.cli import main

raise SystemExit(main())
